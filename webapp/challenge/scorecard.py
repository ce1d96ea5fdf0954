"""How a finished try went. It is never graded again. Amounts are in hundredths of a chip."""

from msgspec import Struct

from webapp.challenge.game import USUAL_GAME, Game
from webapp.challenge.levels import LevelNumber
from webapp.challenge.shoe_try import CountAnswer, Score
from webapp.engine.cards import Card, Cards, card_value
from webapp.engine.legal import Action
from webapp.odds.model import value_name
from webapp.questions.chart_hands import ChartPlace


class WrongPlay(Struct, frozen=True):
    round: int
    cards: Cards
    up: Card
    hand: str
    """A chart's row, or "insurance"."""
    chosen: Action
    advised: Action
    cost: int
    count: int | None = None
    """As the list counts it. This and `index` are None unless an index settled the play."""
    index: int | None = None

    @property
    def cell(self) -> ChartPlace:
        return ChartPlace(self.hand, value_name(card_value(self.up)))


class WrongBet(Struct, frozen=True):
    round: int
    count: int
    chosen: int
    advised: int
    cost: int


class Ledger(Struct, frozen=True):
    """result = worth - mistakes - fine_points + luck, exactly."""

    worth: int
    """What the right bets would win on average with the best play."""
    mistakes: int
    fine_points: int
    luck: int
    result: int


class Scorecard(Struct, frozen=True):
    id: str
    """Its try's, as are the next four."""
    shoe: str
    level: LevelNumber
    is_repeat: bool
    friend: Score | None
    finished_at: float
    rounds: int
    plays: Score
    bets: Score
    counts: tuple[CountAnswer, ...]
    wrong_plays: tuple[WrongPlay, ...]
    wrong_bets: tuple[WrongBet, ...]
    ledger: Ledger
    game: Game = USUAL_GAME

    @property
    def counting(self) -> Score:
        return Score(sum(answer.is_right for answer in self.counts), len(self.counts))

    @property
    def score(self) -> Score:
        """Every play, bet and count is one decision."""
        parts = self.plays, self.bets, self.counting
        return Score(sum(part.right for part in parts), sum(part.asked for part in parts))

    @property
    def rank(self) -> tuple[float, int, float]:
        """Greater is better. Chips won or lost have no part in it."""
        return self.score.share, -self.ledger.mistakes, -self.finished_at
