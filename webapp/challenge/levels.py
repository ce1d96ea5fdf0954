"""The three levels, and what each asks of the player."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from webapp.challenge.game import USUAL_GAME, Game
from webapp.coach.moves import Standard
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds.ramps import FLAT, Ramp, usual_ramp
from webapp.text import Text
from webapp.text.numbers import signed

LevelNumber = Literal[1, 2, 3]
UNIT = DEFAULT_RULES.usual_bet
_TOP_BETS_FOR_SIX_DECKS = 250
"""A hand loses two bets at most, and takes three cards to do it. So 312 cards cannot lose this many."""


@dataclass(frozen=True, slots=True)
class Level:
    title: Text
    about: Text
    emblem: str
    counts: bool = False
    """The running count is asked for at the end, and on the way too unless the level is a test."""
    is_test: bool = False
    """Nothing is marked until the end, and the cards left have to be judged from the tray."""
    standard: Standard = "blind"
    game: Game = USUAL_GAME

    @property
    def ramp(self) -> Ramp:
        return usual_ramp(self.game.system, self.game.rules.decks) if self.is_test else FLAT

    @property
    def welcome(self) -> Text:
        """Said at the table before the first deal."""
        if not self.counts:
            return Text("Your bet is ready. Press Deal.")
        system = self.game.counting
        if self.is_test and system.balanced:
            return Text("Pick the bet that matches your %(system)s true count.", system=system.title)
        said = (
            Text("The %(system)s count starts at %(count)s. Bet by it.")
            if self.is_test
            else Text("The %(system)s count starts at %(count)s. Press Deal.")
        )
        return said.filled(system=system.title, count=signed(system.start(self.game.rules.decks)))

    @property
    def stakes(self) -> tuple[int, ...]:
        return tuple(self.stake_at(count) for count, _units in self.ramp.steps)

    @property
    def chips(self) -> int:
        return _TOP_BETS_FOR_SIX_DECKS * max(self.game.rules.decks, 6) // 6 * max(self.stakes)

    def stake_at(self, count: int) -> int:
        return round(self.ramp.units(count) * UNIT)


LEVELS: Mapping[LevelNumber, Level] = {
    1: Level(
        Text("Basic strategy"),
        Text("Make the best play on every hand. The bet never changes."),
        "AS 6H",
    ),
    2: Level(
        Text("Keep the count"),
        Text("Play the same way, and keep the count in your head. You are asked for it now and then."),
        "5D KC 2H",
        counts=True,
    ),
    3: Level(
        Text("The full test"),
        Text("Count, bet by the ramp and make the index plays. Nothing helps you until the end."),
        "4C 10H 6S AD",
        counts=True,
        is_test=True,
        standard="index",
    ),
}


def level_in(game: Game, number: LevelNumber) -> Level:
    return replace(LEVELS[number], game=game)
