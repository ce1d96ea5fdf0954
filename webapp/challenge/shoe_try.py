"""One try at a shoe. It keeps what happened, card by card, so no later version can deal it differently."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from webapp.challenge.game import USUAL_GAME, Game
from webapp.challenge.levels import LEVELS, LevelNumber, level_in
from webapp.classroom.room import dealing
from webapp.engine.count import System
from webapp.engine.events import Event, RoundEnded
from webapp.engine.evolve import replay
from webapp.engine.legal import Action
from webapp.engine.table import Table
from webapp.odds.indices import IndexPlay
from webapp.questions.count_checks import Checkpoint, is_due
from webapp.questions.marking import NumberEntry
from webapp.store.table_events import decode_events, encode_events
from webapp.text import InputError, Text
from webapp.text.numbers import number

Stage = Literal["playing", "counting", "over"]

_NOT_NOW = {
    "playing": Text("The count is not being asked for."),
    "counting": Text("Give the running count first."),
    "over": Text("The cut card is out, so this shoe is over."),
}


class Move(Struct, frozen=True):
    action: Action
    stake: int
    events: str


class CountAnswer(Struct, frozen=True):
    round: int
    given: int | float
    running: int | float

    @property
    def is_right(self) -> bool:
        return self.given == self.running


class Score(Struct, frozen=True):
    right: int
    asked: int

    @property
    def share(self) -> float:
        return self.right / self.asked if self.asked else 1.0

    @property
    def percent(self) -> int:
        """Rounded down, so that only a shoe without a mistake reads 100."""
        return 100 * self.right // self.asked if self.asked else 100


class ShoeTry(Struct, frozen=True):
    id: str = ""
    """Empty until a browser's first try."""
    shoe: str = ""
    level: LevelNumber = 1
    is_repeat: bool = False
    """This browser has seen cards of the shoe before."""
    friend: Score | None = None
    """What the link said that its sender scored."""
    opening: str = ""
    """The events that set the table up. Empty once the try is given up."""
    moves: tuple[Move, ...] = ()
    counts: tuple[CountAnswer, ...] = ()
    game: Game = USUAL_GAME
    generated: tuple[IndexPlay, ...] = ()
    """Its own copy of a generated list, so that grading never has to make it again, or gets another."""

    @property
    def turn(self) -> int:
        return len(self.moves) + len(self.counts)

    def tables(self) -> Iterator[Table]:
        """Before each move, and after the last. Raises ValueError if the events cannot be read."""
        return _tables(self.opening, self.moves)

    def table(self, moves_ago: int = 0) -> Table:
        return _last_table(self.opening, self.moves[: len(self.moves) - moves_ago])

    def stage(self, table: Table) -> Stage:
        level, counted = LEVELS[self.level], self.counts[-1].round if self.counts else 0
        if table.shoe.number > 1:
            # It ran dry, and the round was finished from the discards. That shuffle left no count to ask for.
            return "playing" if table.in_round else "over"
        is_cut = not table.in_round and table.shoe.left < table.cut
        if level.counts and counted < table.round_number:
            known = Checkpoint(counted, table.shoe.number, asked=len(self.counts))
            if is_cut or (not level.is_test and is_due(table, known)):
                return "counting"
        return "over" if is_cut else "playing"


def opening(level: LevelNumber, seed: str, stack: str = "", game: Game = USUAL_GAME) -> str:
    return encode_events(dealing.opening(game.rules, stack, seed, level_in(game, level).chips))


def played(shoe_try: ShoeTry, table: Table, action: Action, stake: int = 0) -> tuple[ShoeTry, list[Event]]:
    """`table` is the try's. Raises InputError."""
    _require(shoe_try, table, "playing")
    if action == "bet" and stake not in level_in(shoe_try.game, shoe_try.level).stakes:
        raise InputError("bad_bet", Text("Choose one of the bets on offer."))
    # After the last round the engine goes on to shuffle, but the challenge ends there.
    events = dealing.play(table, action, stake)
    if RoundEnded() in events:
        events = events[: events.index(RoundEnded()) + 1]
    move = Move(action, stake if action == "bet" else 0, encode_events(events))
    return replace(shoe_try, moves=(*shoe_try.moves, move)), events


def counted(shoe_try: ShoeTry, table: Table, typed: str) -> ShoeTry:
    """Raises InputError."""
    _require(shoe_try, table, "counting")
    system = shoe_try.game.counting
    running = system.running(table.shoe.shown, table.rules.decks)
    answer = CountAnswer(table.round_number, _read_count(typed, system), running)
    return replace(shoe_try, counts=(*shoe_try.counts, answer))


def _read_count(typed: str, system: System) -> float:
    """What no cards could give is asked again, since it is a slip of the finger."""
    if not any(tag % 1 for tag in system.tags.values()):
        return int(NumberEntry(whole=True)(typed).key)
    given = float(NumberEntry()(typed).key)
    if given % 0.5 or abs(given) >= 100:
        problem = Text("Give a count in wholes or halves, such as %(example)s.", example=number(2.5, 1))
        raise InputError("bad_answer", problem)
    return given


def _tables(opening: str, moves: tuple[Move, ...]) -> Iterator[Table]:
    table = Table()
    for events in (opening, *(move.events for move in moves)):
        yield (table := replay(table, decode_events(events)))


@lru_cache(maxsize=256)
def _last_table(opening: str, moves: tuple[Move, ...]) -> Table:
    """A move, its review and the next move all need the same table."""
    *_, last = _tables(opening, moves)
    return last


def _require(shoe_try: ShoeTry, table: Table, wanted: Stage) -> None:
    if (stage := shoe_try.stage(table)) != wanted:
        raise InputError("not_now", _NOT_NOW[stage])
