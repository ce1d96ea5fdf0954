"""Duplicate: everyone plays the same shoe at a table of their own, and is ranked by their decisions.

A class without phones plays one such table together.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from operator import itemgetter
from typing import Self

from msgspec.structs import replace

from webapp.classroom.room import dealing
from webapp.classroom.room.events import TEACHER, Mistake, Played, packed, unpacked
from webapp.classroom.room.playback import Playback
from webapp.coach.figures import blind_figures
from webapp.coach.grading import grade
from webapp.engine.cards import Cards
from webapp.engine.chips import CHIP
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.legal import Action
from webapp.engine.table import Table
from webapp.jobs.odds import Odds
from webapp.live.shuffling import Shuffler
from webapp.questions.kinds.play import behind_mistake
from webapp.text import InputError, Numeral, Text
from webapp.text.numbers import number, signed


@dataclass(frozen=True, slots=True)
class Player:
    table: Table
    """Without the order of its shoe, while that is the one that everybody has. `table_of` puts it back."""
    turn: int = 0
    decisions: int = 0
    mistakes: tuple[Mistake, ...] = ()

    @property
    def rounds(self) -> int:
        return self.table.rounds_finished

    @property
    def net(self) -> int:
        return self.table.seats[dealing.SEAT].result

    @property
    def cost(self) -> float:
        return sum(mistake.cost for mistake in self.mistakes)


@dataclass(frozen=True, slots=True)
class Standing:
    student: int
    rank: int | None
    """This and `chips_rank` are None for a player who has left the room."""
    chips_rank: int | None
    rounds: int
    decisions: int
    mistakes: int
    cost: float
    """Of the mistakes. This and `net` are in hundredths of a chip."""
    net: int
    late: bool


@dataclass(frozen=True, slots=True)
class SharedResult:
    """Of the table that a class played together. It has no rank, since it is nobody's own."""

    rounds: int
    decisions: int
    mistakes: tuple[Mistake, ...]
    cost: float
    net: int

    @property
    def written_cost(self) -> Numeral:
        return number(self.cost / CHIP, 2)

    @property
    def written_net(self) -> Numeral:
        return signed(self.net / CHIP)


@dataclass(slots=True)
class Contest:
    opening: Table
    seed: str
    rounds: int
    seq: int
    together: Player
    playback: Playback
    """Of the table that is played together, so that the projector deals it like any other."""
    open: bool = True
    """Until its board is shown."""
    players: dict[int, Player] = field(default_factory=dict)

    @classmethod
    def opened(cls, moves: Sequence[Event], seed: str, rounds: int, seq: int) -> Self:
        playback = Playback.opened(moves)
        return cls(playback.first, seed, rounds, seq, Player(_with_order(playback.first, ())), playback)

    @property
    def shared_result(self) -> SharedResult | None:
        own = self.together
        return SharedResult(own.rounds, own.decisions, own.mistakes, own.cost, own.net) if own.turn else None

    def player(self, student: int) -> Player:
        return self.together if student == TEACHER else self.players.get(student) or Player(self.opening)

    def table_of(self, student: int) -> Table:
        table = self.player(student).table
        return table if table.shoe.order else _with_order(table, self.opening.shoe.order)

    def has_finished(self, student: int) -> bool:
        return self.player(student).rounds >= self.rounds

    def is_late(self, student: int) -> bool:
        """Whether they joined the room after the start. A student's number is the `seq` of their joining."""
        return student > self.seq

    def decide(self, student: int, action: Action, odds: Odds) -> Played:
        """Graded by basic strategy, since nobody sees the count. Raises InputError or WorkerError."""
        if self.has_finished(student):
            raise InputError("game_over", Text("You have played every round."))
        table = self.table_of(student)
        moves = packed(dealing.play(table, action, shuffler=Shuffler(self.seed)))
        if not table.in_round:
            return Played(student, moves, False, None)
        decision = dealing.decision_at(table)
        figures = blind_figures(decision, odds)
        graded, mistake = grade(figures, action, "blind"), None
        if graded.verdict == "mistake":
            belief, cost = behind_mistake(decision, figures, action), graded.cost * decision.bet
            mistake = Mistake(decision.cards, decision.up, action, figures.basic, cost, belief)
        return Played(student, moves, True, mistake)

    def apply(self, played: Played) -> None:
        before, moves = self.player(played.student), unpacked(played.moves)
        table = replay(self.table_of(played.student), moves)
        after = Player(
            _with_order(table, ()) if table.shoe.order is self.opening.shoe.order else table,
            before.turn + 1,
            before.decisions + played.decision,
            (*before.mistakes, played.mistake) if played.mistake else before.mistakes,
        )
        if played.student == TEACHER:
            self.together = after
            self.playback.add(moves)
            self.playback.wind(0)
        else:
            self.players[played.student] = after

    def standings(self, students: Collection[int]) -> list[Standing]:
        """Best first: most rounds finished, then least given away by mistakes. Equals share a rank.

        Players who are not among the students come last, so that a look at the cards always leaves a trace.
        """
        players = {student: player for student, player in self.players.items() if student in students}
        skill = {student: (-player.rounds, round(player.cost)) for student, player in players.items()}
        ranks = _ranks(skill)
        chips_ranks = _ranks({student: (-player.net,) for student, player in players.items()})
        standings = [
            Standing(
                student,
                ranks.get(student),
                chips_ranks.get(student),
                player.rounds,
                player.decisions,
                len(player.mistakes),
                player.cost,
                player.net,
                self.is_late(student),
            )
            for student, player in self.players.items()
        ]
        return sorted(standings, key=lambda standing: (standing.rank or inf, standing.student))


def final_standings(contests: Iterable[Contest], students: Collection[int]) -> dict[int, Standing]:
    """Each player's latest game, but one that was abandoned never replaces one that was played out."""
    games = []
    for contest in contests:
        is_decided = not contest.open and any(map(contest.has_finished, contest.players))
        games += [((is_decided, line.rounds / contest.rounds), line) for line in contest.standings(students)]
    return {line.student: line for _worth, line in sorted(games, key=itemgetter(0))}


def _with_order(table: Table, order: Cards) -> Table:
    return replace(table, shoe=replace(table.shoe, order=order))


def _ranks(keys: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    first_places: dict[tuple[int, ...], int] = {}
    for place, key in enumerate(sorted(keys.values()), start=1):
        first_places.setdefault(key, place)
    return {student: first_places[key] for student, key in keys.items()}
