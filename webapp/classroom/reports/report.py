"""What a class did, by student and by question. Of a student who has left, only Duplicate keeps a row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gevent.lock import Semaphore

from webapp.classroom.plans import PLANS
from webapp.classroom.reports.scores import Gain, Score, Twins, gain_of
from webapp.classroom.reports.transcript import Transcript
from webapp.classroom.room.contest import Standing, final_standings
from webapp.classroom.room.events import Mistake
from webapp.classroom.room.log import RoomLog
from webapp.classroom.room.polls import Bar, Poll, commonest_wrong
from webapp.engine.cards import card_value
from webapp.questions.checks import TOPICS, CheckTopic
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Question
from webapp.store.pacing import paced
from webapp.store.rooms import RoomStore
from webapp.text import Text
from webapp.text.names import alphabetical


@dataclass(frozen=True, slots=True)
class StudentLine:
    name: str
    score: Score
    marks: list[bool | None]
    """For each of the report's questions. None if it was not answered, or has no right answer."""
    missed: list[int]
    """The numbers of the questions that the score lacks."""
    gains: list[Gain | None]
    """For each of the report's checks."""
    duplicate: Standing | None


@dataclass(frozen=True, slots=True)
class QuestionLine:
    number: int
    plan: Text | None
    step: Text
    question: Question
    bars: list[Bar]

    @property
    def answered(self) -> int:
        return sum(bar.votes for bar in self.bars)

    @property
    def right(self) -> int | None:
        return sum(bar.votes for bar in self.bars if bar.right) if self.right_answers else None

    @property
    def right_answers(self) -> list[Label]:
        return [bar.label for bar in self.bars if bar.right]

    @property
    def commonest_wrong(self) -> Bar | None:
        return commonest_wrong(self.bars)


@dataclass(frozen=True, slots=True)
class CommonBelief:
    misconception: Misconception
    students: int
    times: int


@dataclass(frozen=True, slots=True)
class CheckLine:
    plan: Text
    gain: Gain
    topics: list[tuple[Text, Gain]]


@dataclass(frozen=True, slots=True)
class Report:
    plans: list[Text]
    """Their titles, in the order in which they were begun."""
    students: list[StudentLine]
    departed: list[Standing]
    questions: list[QuestionLine]
    checks: list[CheckLine]
    misconceptions: list[CommonBelief]
    misplays: list[tuple[Mistake, int]]
    """In Duplicate, with how often each was made."""


_Counted = Mapping[int, Mapping[int, Poll]]
_Checks = Mapping[int, Mapping[CheckTopic, list[Twins]]]


class Reporter:
    """It keeps the transcript that it has read, so a later report reads only what is new."""

    def __init__(self, store: RoomStore, room_id: str) -> None:
        self._store = store
        self._room_id = room_id
        self._transcript = Transcript()
        self._lock = Semaphore()

    def report(self) -> Report:
        """Other greenlets run meanwhile. Raises StorageError."""
        with self._lock:
            RoomLog(self._store.database, self._room_id).catch_up(self._transcript)
            self._transcript.names = self._store.names(self._room_id)
            return _report(self._transcript)


def _report(room: Transcript) -> Report:
    counted = {student: room.counted.get(student, {}) for student in room.names}
    checks = {student: room.gradebook.twins_of(student) for student in paced(room.names)}
    answered = set().union(*counted.values())
    polls = [poll for poll in room.polls if poll.number in answered]
    topics = _checked_topics(polls, checks)
    standings = final_standings(paced(room.contests), room.names)
    return Report(
        plans=[PLANS[key].title for key in dict.fromkeys(room.plans_begun or [room.plan]) if key],
        students=[
            _student_line(room, student, polls, [checks[student].get(topic) for topic in topics], standings)
            for student in paced(sorted(room.names, key=lambda student: alphabetical(room.names[student])))
        ],
        departed=[standing for standing in standings.values() if standing.student not in room.names],
        questions=[
            _question_line(number, poll, counted) for number, poll in enumerate(paced(polls), start=1)
        ],
        checks=[_check_line(topic, checks) for topic in topics],
        misconceptions=_misconceptions(room, counted),
        misplays=_misplays(room),
    )


def _student_line(
    room: Transcript,
    student: int,
    polls: list[Poll],
    checks: list[list[Twins] | None],
    games: Mapping[int, Standing],
) -> StudentLine:
    given = [room.counted.get(student, {}).get(poll.number) for poll in polls]
    marks = [poll.answers[student] in poll.right if poll and poll.right else None for poll in given]
    missed = [at + 1 for at, mark in enumerate(marks) if mark is False and not polls[at].question.pairing]
    gains = [gain_of(twins) if twins else None for twins in checks]
    score = room.gradebook.score_of(student)
    return StudentLine(room.names[student], score, marks, missed, gains, games.get(student))


def _question_line(number: int, poll: Poll, counted: _Counted) -> QuestionLine:
    keys = [given.answers[student] for student, own in counted.items() if (given := own.get(poll.number))]
    plan = PLANS[poll.plan].title if poll.plan else None
    return QuestionLine(number, plan, poll.step.title, poll.question, poll.tally(keys))


def _checked_topics(polls: list[Poll], checks: _Checks) -> list[CheckTopic]:
    """In the order of the checks after, so that a later plan never takes an earlier one's columns."""
    paired = {topic for own in checks.values() for topic in own}
    pairings = (poll.question.pairing for poll in polls)
    after = (TOPICS[pairing.key] for pairing in pairings if pairing and pairing.when == "after")
    return [topic for topic in dict.fromkeys(after) if topic in paired]


def _check_line(topic: CheckTopic, checks: _Checks) -> CheckLine:
    twins = [pair for own in checks.values() for pair in own.get(topic, ())]
    names = dict.fromkeys(pair.topic for pair in twins)
    gains = [(name, gain_of([pair for pair in twins if pair.topic == name])) for name in names]
    return CheckLine(PLANS[topic].title, gain_of(twins), gains)


def _mistakes(room: Transcript) -> Iterator[tuple[int, Mistake]]:
    for contest in paced(room.contests):
        for student in room.names:
            yield from ((student, mistake) for mistake in contest.player(student).mistakes)


def _misconceptions(room: Transcript, counted: _Counted) -> list[CommonBelief]:
    made = [
        (student, poll.bar(poll.answers[student]).misconception)
        for student, own in paced(counted.items())
        for poll in own.values()
    ]
    made += [(student, mistake.misconception) for student, mistake in _mistakes(room)]
    makers = defaultdict(list)
    for student, belief in paced(made):
        if belief:
            makers[belief].append(student)
    common = [CommonBelief(belief, len(set(students)), len(students)) for belief, students in makers.items()]
    return sorted(common, key=lambda each: (-each.students, -each.times))


def _misplays(room: Transcript) -> list[tuple[Mistake, int]]:
    """Suits, and the order of the cards, make no difference."""
    alike = defaultdict(list)
    for _student, mistake in _mistakes(room):
        held = tuple(sorted(map(card_value, mistake.cards)))
        alike[held, card_value(mistake.up), mistake.chosen, mistake.advised].append(mistake)
    return [(same[0], len(same)) for same in sorted(alike.values(), key=len, reverse=True)]
