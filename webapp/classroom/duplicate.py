"""Duplicate: everyone plays the same shoe at a table of their own, and is ranked by their decisions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from operator import itemgetter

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


class Contest:
    def __init__(self, opening: Sequence[Event], seed: str, rounds: int, seq: int) -> None:
        self.rounds = rounds
        self.open = True
        """Until its board is shown."""
        self._seq = seq
        self.players: dict[int, Player] = {}
        self._newcomer = Player(replay(Table(), opening))
        self._shuffler = Shuffler(seed)

    def player(self, student: int) -> Player:
        return self.players.get(student, self._newcomer)

    def has_finished(self, student: int) -> bool:
        return self.player(student).rounds >= self.rounds

    def is_late(self, student: int) -> bool:
        """Whether they joined the room after the start. A student's number is the `seq` of their joining."""
        return student > self._seq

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


def final_standings(contests: Sequence[Contest], students: Collection[int]) -> dict[int, Standing]:
    """Each player's latest game, but one that was abandoned never replaces one that was played out."""
    games = []
    for contest in contests:
        is_decided = not contest.open and any(map(contest.has_finished, contest.players))
        games += [((is_decided, line.rounds / contest.rounds), line) for line in contest.standings(students)]
    return {line.student: line for _worth, line in sorted(games, key=itemgetter(0))}


def _ranks(keys: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    first_places: dict[tuple[int, ...], int] = {}
    for place, key in enumerate(sorted(keys.values()), start=1):
        first_places.setdefault(key, place)
    return {student: first_places[key] for student, key in keys.items()}
