"""What a browser keeps of its tries: the shoes that it has seen, and its scorecards."""

from collections.abc import Iterable
from itertools import product
from operator import attrgetter

from msgspec import Struct

from webapp.challenge.game import USUAL_GAME, Game
from webapp.challenge.levels import LEVELS, LevelNumber
from webapp.challenge.scorecard import Scorecard
from webapp.challenge.shoe_try import Score
from webapp.store.codec import Codec
from webapp.store.shapes.challenge import RecordV1

TREND_LENGTH = 20
REPEATS_KEPT = 5
SHOES_KEPT = 2000
GAMES_KEPT = 8


class Record(Struct, frozen=True):
    shoes: tuple[str, ...] = ()
    scorecards: tuple[Scorecard, ...] = ()
    """Oldest first."""

    def scorecard(self, shoe_try_id: str) -> Scorecard | None:
        return next((card for card in self.scorecards if card.id == shoe_try_id), None)

    def scored(self, shoe: str, level: LevelNumber, score: Score | None, game: Game) -> Scorecard | None:
        """The scorecard whose link holds just this. A friend who ties has the same link."""
        cards = self.first_tries(level, game)
        return next((card for card in cards if (card.shoe, card.score) == (shoe, score)), None)

    @property
    def own_games(self) -> list[Game]:
        """Those other than the usual one, latest first."""
        return list(dict.fromkeys(card.game for card in reversed(self.scorecards) if not card.game.is_usual))

    def first_tries(self, level: LevelNumber, game: Game) -> list[Scorecard]:
        """Those that can be compared. The system makes no difference at a level that does not count."""
        cards = (card for card in self.scorecards if card.level == level and not card.is_repeat)
        if LEVELS[level].counts:
            return [card for card in cards if card.game == game]
        return [card for card in cards if card.game.rules == game.rules]

    def trend(self, level: LevelNumber, game: Game = USUAL_GAME) -> list[Scorecard]:
        return self.first_tries(level, game)[-TREND_LENGTH:]

    def best(self, level: LevelNumber, game: Game = USUAL_GAME) -> Scorecard | None:
        return max(self.first_tries(level, game), key=attrgetter("rank"), default=None)

    def adding(self, shoes: Iterable[str] = (), scorecards: Iterable[Scorecard] = ()) -> "Record":
        """A scorecard that is here already stays as it is.

        The oldest make room, but a best goes only with its game, once that has long not been played.
        """
        cards = {card.id: card for card in (*scorecards, *self.scorecards)}
        whole = Record((), tuple(sorted(cards.values(), key=attrgetter("finished_at"))))
        kept = [card for card in whole.scorecards if card.is_repeat][-REPEATS_KEPT:]
        for level, game in product(LEVELS, (USUAL_GAME, *whole.own_games[:GAMES_KEPT])):
            kept += filter(None, (whole.best(level, game), *whole.trend(level, game)))
        seen = tuple(dict.fromkeys((*self.shoes, *shoes)))
        return Record(seen[-SHOES_KEPT:], tuple(card for card in whole.scorecards if card in kept))


RECORD = Codec[Record](Record, RecordV1)


def merged_challenges(one: Record, other: Record) -> Record:
    return one.adding(other.shoes, other.scorecards)
