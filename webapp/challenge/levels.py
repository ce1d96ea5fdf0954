"""The three levels, and what each asks of the player."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from webapp.coach.moves import Standard
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds.ramps import FLAT, USUAL_RAMP, Ramp, read_ramp
from webapp.text import Text

LevelNumber = Literal[1, 2, 3]
UNIT = DEFAULT_RULES.usual_bet
_TOP_BETS_TO_START = 250
"""A hand loses two bets at most, and takes three cards to do it. So 312 cards cannot lose this many."""


@dataclass(frozen=True, slots=True)
class Level:
    title: Text
    about: Text
    welcome: Text
    """Said at the table before the first deal."""
    emblem: str
    primer: str
    """The page that teaches what is new in it."""
    counts: bool = False
    """The running count is asked for at the end, and on the way too unless the level is a test."""
    is_test: bool = False
    """Nothing is marked until the end, and the cards left have to be judged from the tray."""
    ramp: Ramp = FLAT
    standard: Standard = "blind"

    @property
    def stakes(self) -> tuple[int, ...]:
        return tuple(self.stake_at(count) for count, _units in self.ramp.steps)

    @property
    def chips(self) -> int:
        return _TOP_BETS_TO_START * max(self.stakes)

    def stake_at(self, count: int) -> int:
        return round(self.ramp.units(count) * UNIT)


LEVELS: Mapping[LevelNumber, Level] = {
    1: Level(
        Text("Basic strategy"),
        Text("Make the best play on every hand. The bet never changes."),
        Text("Your bet is ready. Press Deal."),
        "AS 6H",
        "/strategy",
    ),
    2: Level(
        Text("Keep the count"),
        Text("Play the same way, and keep the count in your head. You are asked for it now and then."),
        Text("The Hi-Lo count starts at 0. Press Deal."),
        "5D KC 2H",
        "/learn/counting",
        counts=True,
    ),
    3: Level(
        Text("The full test"),
        Text("Count, bet by the ramp and make the index plays. Nothing helps you until the end."),
        Text("Pick the bet that matches your Hi-Lo true count."),
        "4C 10H 6S AD",
        "/drills?drill=index-plays",
        counts=True,
        is_test=True,
        ramp=read_ramp(USUAL_RAMP),
        standard="index",
    ),
}
