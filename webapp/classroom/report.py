"""What a class did, by student and by question. Of a student who has left, only Duplicate keeps a row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from webapp.classroom.duplicate import Standing, final_standings
from webapp.classroom.events import Mistake
from webapp.classroom.plans import CHECKED_PLANS, PLANS
from webapp.classroom.question import Bar, Question, Slip, commonest_wrong, tally
from webapp.classroom.room import Poll, Room
from webapp.classroom.scores import Gain, Score, gain_of, score_of
from webapp.classroom.steps import Checks, CheckTopic
from webapp.engine.cards import card_value
from webapp.engine.names import alphabetical
from webapp.engine.text import Text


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
    slips: list[CommonSlip]
    misplays: list[tuple[Mistake, int]]
    """In Duplicate, with how often each was made."""


def report_of(room: Room) -> Report:
    scores = {student: score_of(room, student) for student in room.names}
    counted = {first for score in scores.values() for first in score.answers}
    polls = [poll for poll in room.polls if poll.number in counted]
    topics = _checked_topics(polls, scores)
    standings = final_standings(room.contests, room.names)
    return Report(
        plans=_plan_titles(room),
        students=[
            _student_line(name, student, scores[student], polls, topics, standings.get(student))
            for student, name in sorted(room.names.items(), key=lambda named: alphabetical(named[1]))
        ],
        departed=[standing for standing in standings.values() if standing.student not in room.names],
        questions=[_question_line(number, poll, scores) for number, poll in enumerate(polls, start=1)],
        checks=[_check_line(topic, scores) for topic in topics],
        slips=_slips(room, scores),
        misplays=_misplays(room),
    )


def _plan_titles(room: Room) -> list[Text]:
    begun = [running.plan for running in room.begun if running.place is not None]
    return [PLANS[key].title for key in dict.fromkeys(begun or [room.plan]) if key]


def _student_line(
    name: str, student: int, score: Score, polls: list[Poll], topics: list[CheckTopic], game: Standing | None
) -> StudentLine:
    given = [score.answers.get(poll.number) for poll in polls]
    marks = [poll.answers[student] in poll.right if poll and poll.right else None for poll in given]
    missed = [at + 1 for at, mark in enumerate(marks) if mark is False and not polls[at].question.pairing]
    gains = [gain_of(score.checks[topic]) if topic in score.checks else None for topic in topics]
    return StudentLine(name, score, marks, missed, gains, game)


def _question_line(number: int, poll: Poll, scores: Mapping[int, Score]) -> QuestionLine:
    keys = [
        given.answers[student]
        for student, score in scores.items()
        if (given := score.answers.get(poll.number))
    ]
    plan = PLANS[poll.plan].title if poll.plan else None
    return QuestionLine(number, plan, poll.step.title, poll.question, tally(poll.question, keys))


def _checked_topics(polls: list[Poll], scores: Mapping[int, Score]) -> list[CheckTopic]:
    """In the order of the checks after, so that a later plan never takes an earlier one's columns."""
    paired = {topic for score in scores.values() for topic in score.checks}
    activities = (poll.step.activity for poll in polls)
    after = (each.topic for each in activities if isinstance(each, Checks) and each.when == "after")
    return [topic for topic in dict.fromkeys(after) if topic in paired]


def _check_line(topic: CheckTopic, scores: Mapping[int, Score]) -> CheckLine:
    twins = [pair for score in scores.values() for pair in score.checks.get(topic, ())]
    names = dict.fromkeys(pair.topic for pair in twins)
    gains = [(name, gain_of([pair for pair in twins if pair.topic == name])) for name in names]
    return CheckLine(CHECKED_PLANS[topic].title, gain_of(twins), gains)


def _mistakes(room: Room) -> Iterator[tuple[int, Mistake]]:
    for contest in room.contests:
        for student in room.names:
            yield from ((student, mistake) for mistake in contest.player(student).mistakes)


def _slips(room: Room, scores: Mapping[int, Score]) -> list[CommonSlip]:
    made = [
        (student, poll.question.option(poll.answers[student]).slip)
        for student, score in scores.items()
        for poll in score.answers.values()
    ]
    made += [(student, mistake.slip) for student, mistake in _mistakes(room)]
    makers = defaultdict(list)
    for student, slip in made:
        if slip:
            makers[slip].append(student)
    common = [CommonSlip(slip, len(set(students)), len(students)) for slip, students in makers.items()]
    return sorted(common, key=lambda each: (-each.students, -each.times))


def _misplays(room: Room) -> list[tuple[Mistake, int]]:
    """Suits, and the order of the cards, make no difference."""
    alike = defaultdict(list)
    for _student, mistake in _mistakes(room):
        held = tuple(sorted(map(card_value, mistake.cards)))
        alike[held, card_value(mistake.up), mistake.chosen, mistake.advised].append(mistake)
    return [(same[0], len(same)) for same in sorted(alike.values(), key=len, reverse=True)]
