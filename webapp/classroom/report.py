"""What a class did, by student and by question. Students who have been removed count for nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from webapp.classroom.duplicate import Standing
from webapp.classroom.events import Mistake
from webapp.classroom.question import Bar, Question, Slip, commonest_wrong, tally
from webapp.classroom.room import Poll, Room
from webapp.engine.cards import card_value
from webapp.engine.text import Text

_COMMONEST = 5


@dataclass(frozen=True, slots=True)
class Gain:
    """Only what a student answered in both checks counts, so that an absence cannot pass for learning."""

    asked: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class StudentLine:
    name: str
    marks: list[bool | None]
    """For each of the report's questions. None if it was not answered, or has no right answer."""
    gain: Gain | None
    duplicate: Standing | None
    """In the last game that they played."""

    @property
    def answered(self) -> int:
        return sum(mark is not None for mark in self.marks)

    @property
    def right(self) -> int:
        return self.marks.count(True)

    @property
    def missed(self) -> list[int]:
        return [number for number, mark in enumerate(self.marks, start=1) if mark is False]


@dataclass(frozen=True, slots=True)
class QuestionLine:
    number: int
    step: Text
    question: Question
    bars: list[Bar]

    @property
    def answered(self) -> int:
        return sum(bar.votes for bar in self.bars)

    @property
    def right(self) -> int | None:
        return sum(bar.votes for bar in self.bars if bar.option.right) if self.question.marked else None

    @property
    def right_answers(self) -> list[Text]:
        return [option.label for option in self.question.options if option.right]

    @property
    def commonest_wrong(self) -> Bar | None:
        return commonest_wrong(self.bars)


@dataclass(frozen=True, slots=True)
class CommonSlip:
    slip: Slip
    students: int
    times: int


@dataclass(frozen=True, slots=True)
class Report:
    students: list[StudentLine]
    questions: list[QuestionLine]
    slips: list[CommonSlip]
    misplays: list[tuple[Mistake, int]]
    """In Duplicate, with how often each was made."""
    gain: Gain | None
    gains: list[tuple[Text, Gain]]
    """By topic."""


@dataclass(frozen=True, slots=True)
class _Twins:
    student: int
    topic: Text
    before: bool
    after: bool


def report_of(room: Room) -> Report:
    polls = [poll for poll in room.polls if room.answers_to(poll)]
    twins = _twins(room, polls)
    standings = {line.student: line for contest in room.contests for line in contest.standings(room.names)}
    of_student, of_topic = defaultdict(list), defaultdict(list)
    for pair in twins:
        of_student[pair.student].append(pair)
        of_topic[pair.topic].append(pair)
    students = [
        StudentLine(
            name, [_mark(poll, student) for poll in polls], _gain(of_student[student]), standings.get(student)
        )
        for student, name in sorted(room.names.items(), key=lambda named: named[1].casefold())
    ]
    questions = [
        QuestionLine(number, poll.step, poll.question, tally(poll.question, room.answers_to(poll)))
        for number, poll in enumerate(polls, start=1)
    ]
    gains = [(topic, gain) for topic, pairs in of_topic.items() if (gain := _gain(pairs))]
    return Report(students, questions, _slips(room, polls), _misplays(room), _gain(twins), gains)


def _mark(poll: Poll, student: int) -> bool | None:
    return poll.question.option(key).right if (key := poll.answers.get(student)) else None


def _twins(room: Room, polls: Sequence[Poll]) -> list[_Twins]:
    """If a check is run again, a student's first answer before is compared with their last one after."""
    befores: dict[tuple[int, str], bool] = {}
    paired: dict[tuple[int, str], _Twins] = {}
    for poll in polls:
        if pairing := poll.question.pairing:
            for student in room.names.keys() & poll.answers.keys():
                key, right = (student, pairing.key), bool(_mark(poll, student))
                if pairing.when == "before":
                    befores.setdefault(key, right)
                elif key in befores:
                    paired[key] = _Twins(student, pairing.topic, befores[key], right)
    return list(paired.values())


def _gain(twins: Sequence[_Twins]) -> Gain | None:
    before, after = sum(pair.before for pair in twins), sum(pair.after for pair in twins)
    return Gain(len(twins), before, after) if twins else None


def _mistakes(room: Room) -> Iterator[tuple[int, Mistake]]:
    for contest in room.contests:
        for student in room.names:
            yield from ((student, mistake) for mistake in contest.player(student).mistakes)


def _slips(room: Room, polls: Iterable[Poll]) -> list[CommonSlip]:
    made = [
        (student, poll.question.option(key).slip) for poll in polls for student, key in poll.answers.items()
    ]
    made += [(student, mistake.slip) for student, mistake in _mistakes(room)]
    makers = defaultdict(list)
    for student, slip in made:
        if slip and student in room.names:
            makers[slip].append(student)
    common = [CommonSlip(slip, len(set(students)), len(students)) for slip, students in makers.items()]
    return sorted(common, key=lambda each: (-each.students, -each.times))[:_COMMONEST]


def _misplays(room: Room) -> list[tuple[Mistake, int]]:
    """Suits, and the order of the cards, make no difference."""
    alike = defaultdict(list)
    for _student, mistake in _mistakes(room):
        held = tuple(sorted(map(card_value, mistake.cards)))
        alike[held, card_value(mistake.up), mistake.chosen, mistake.advised].append(mistake)
    return [(same[0], len(same)) for same in sorted(alike.values(), key=len, reverse=True)[:_COMMONEST]]
