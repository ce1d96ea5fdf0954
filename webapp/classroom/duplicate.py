"""Duplicate: everyone plays the same shoe at a table of their own, and is ranked by their decisions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from webapp.classroom import dealing
from webapp.classroom.events import Mistake, Played, packed, unpacked
from webapp.classroom.plays import blind_figures, slip_behind
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.legal import Action
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.jobs.odds import Odds
from webapp.live.shuffling import Shuffler
from webapp.teach.grading import grade


@dataclass(frozen=True, slots=True)
class Player:
    table: Table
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
    rank: int
    chips_rank: int
    rounds: int
    decisions: int
    mistakes: int
    cost: float
    """Of the mistakes. This and `net` are in hundredths of a chip."""
    net: int


class Contest:
    def __init__(self, opening: Sequence[Event], seed: str, rounds: int) -> None:
        self.rounds = rounds
        self.open = True
        self.players: dict[int, Player] = {}
        self._newcomer = Player(replay(Table(), opening))
        self._shuffler = Shuffler(seed)

    def player(self, student: int) -> Player:
        return self.players.get(student, self._newcomer)

    def has_finished(self, student: int) -> bool:
        return self.player(student).rounds >= self.rounds

    def decide(self, student: int, action: Action, odds: Odds) -> Played:
        """Graded by basic strategy, since nobody sees the count. Raises InputError or WorkerError."""
        if self.has_finished(student):
            raise InputError("game_over", Text("You have played every round."))
        table = self.player(student).table
        moves = packed(dealing.play(table, action, shuffler=self._shuffler))
        if not table.in_round:
            return Played(student, moves, False, None)
        decision = dealing.decision_at(table)
        figures = blind_figures(decision, odds)
        graded, mistake = grade(figures, action, "blind"), None
        if graded.verdict == "mistake":
            slip, cost = slip_behind(decision, figures, action), graded.cost * decision.bet
            mistake = Mistake(decision.cards, decision.up, action, figures.basic, cost, slip)
        return Played(student, moves, True, mistake)

    def apply(self, played: Played) -> None:
        before = self.player(played.student)
        self.players[played.student] = Player(
            replay(before.table, unpacked(played.moves)),
            before.turn + 1,
            before.decisions + played.decision,
            (*before.mistakes, played.mistake) if played.mistake else before.mistakes,
        )

    def standings(self, students: Collection[int]) -> list[Standing]:
        """Best first: most rounds finished, then least given away by mistakes. Equals share a rank."""
        players = {student: player for student, player in self.players.items() if student in students}
        skill = {student: (-player.rounds, round(player.cost)) for student, player in players.items()}
        ranks = _ranks(skill)
        chips_ranks = _ranks({student: (-player.net,) for student, player in players.items()})
        standings = [
            Standing(
                student,
                ranks[student],
                chips_ranks[student],
                player.rounds,
                player.decisions,
                len(player.mistakes),
                player.cost,
                player.net,
            )
            for student, player in players.items()
        ]
        return sorted(standings, key=lambda standing: (standing.rank, standing.student))


def _ranks(keys: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    first_places: dict[tuple[int, ...], int] = {}
    for place, key in enumerate(sorted(keys.values()), start=1):
        first_places.setdefault(key, place)
    return {student: first_places[key] for student, key in keys.items()}
