"""What a class did, by student and by question. Of a student who has left, only Duplicate keeps a row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from gevent.lock import Semaphore

from webapp.classroom.reports.questions import ClassCheck, QuestionLine, class_checks
from webapp.classroom.reports.scores import Gain, Score, Twins, gain_of
from webapp.classroom.reports.transcript import Transcript
from webapp.classroom.room.contest import SharedResult, Standing, final_standings
from webapp.classroom.room.events import Mistake
from webapp.classroom.room.polls import Poll
from webapp.classroom.room.stored.log import RoomLog
from webapp.engine.cards import card_value
from webapp.questions.checks import CHECK_TITLES, TOPICS, CheckTopic
from webapp.questions.misconceptions import Misconception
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
class CommonBelief:
    misconception: Misconception
    students: int
    times: int
    hands: int
    """Summed over the questions, so one student's may be among them several times."""
    choices: int
    """How often it lay behind the class's choice."""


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
    class_checks: list[ClassCheck]
    shared_games: list[SharedResult]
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
        self.lock = Semaphore()

    def report(self) -> Report:
        """Other greenlets run meanwhile. Raises StorageError."""
        with self.lock:
            return report_of(self.transcript())

    def transcript(self) -> Transcript:
        """Up to date. Hold the lock for as long as it is used. Raises StorageError."""
        RoomLog(self._store.database, self._room_id).catch_up(self._transcript)
        self._transcript.names = self._store.names(self._room_id)
        return self._transcript


def report_of(room: Transcript) -> Report:
    counted = {student: room.counted.get(student, {}) for student in room.names}
    checks = {student: room.scoresheet.twins_of(student) for student in paced(room.names)}
    tallies = _tallies(room)
    answered = set(tallies).union(*counted.values())
    polls = [poll for poll in room.polls if poll.number in answered]
    questions = [
        _question_line(room, number, poll, counted, tallies.get(poll.number))
        for number, poll in enumerate(paced(polls), start=1)
    ]
    shared_games = [result for contest in room.contests if (result := contest.shared_result)]
    topics = _checked_topics(polls, checks)
    standings = final_standings(paced(room.contests), room.names)
    return Report(
        plans=room.titles,
        students=[
            _student_line(room, student, polls, [checks[student].get(topic) for topic in topics], standings)
            for student in paced(sorted(room.names, key=lambda student: alphabetical(room.names[student])))
        ],
        departed=[standing for standing in standings.values() if standing.student not in room.names],
        questions=questions,
        checks=[_check_line(topic, checks) for topic in topics],
        class_checks=class_checks(questions),
        shared_games=shared_games,
        misconceptions=_misconceptions(room, counted, questions, shared_games),
        misplays=_misplays(room, shared_games),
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
    score = room.scoresheet.score_of(student)
    return StudentLine(room.names[student], score, marks, missed, gains, games.get(student))


def _tallies(room: Transcript) -> dict[int, Poll]:
    """By question. A tally of a repeat does not count, since hands cannot be told apart."""
    firsts: dict[int, Poll] = {}
    for poll in paced(room.polls):
        if poll.is_answered and (poll.revealed or poll.question.is_secret):
            firsts.setdefault(poll.first, poll)
    return {question: poll for question, poll in firsts.items() if poll.tallied}


def _question_line(
    room: Transcript, number: int, poll: Poll, counted: _Counted, with_tally: Poll | None
) -> QuestionLine:
    tallied = with_tally.tallied if with_tally else None
    if with_tally and tallied and tallied.hands:
        # Whoever answered a repeat by phone may have been one of the hands.
        keys = room.answers_to(with_tally)
    else:
        keys = [given.answers[student] for student, own in counted.items() if (given := own.get(poll.number))]
    bars = replace(poll, tallied=tallied).tally(keys)
    plan = room.lessons[poll.plan].title if poll.plan else None
    return QuestionLine(number, plan, poll.step.title, poll.question, bars, tallied)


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
    return CheckLine(CHECK_TITLES[topic], gain_of(twins), gains)


def _mistakes(room: Transcript) -> Iterator[tuple[int, Mistake]]:
    for contest in paced(room.contests):
        for student in room.names:
            yield from ((student, mistake) for mistake in contest.player(student).mistakes)


def _misconceptions(
    room: Transcript, counted: _Counted, questions: list[QuestionLine], shared_games: list[SharedResult]
) -> list[CommonBelief]:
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
    hands = Counter[Misconception | None]()
    choices = Counter(mistake.misconception for game in shared_games for mistake in game.mistakes)
    for line in questions:
        raised = dict(line.tallied.hands) if line.tallied else {}
        for bar in line.bars:
            hands[bar.misconception] += raised.get(bar.key, 0)
            choices[bar.misconception] += bar.picked
    common = [
        CommonBelief(belief, len(set(makers[belief])), len(makers[belief]), hands[belief], choices[belief])
        for belief in dict.fromkeys([*makers, *+hands, *+choices])
        if belief
    ]
    return sorted(common, key=lambda each: (-each.students - each.hands, -each.choices, -each.times))


def _misplays(room: Transcript, shared_games: list[SharedResult]) -> list[tuple[Mistake, int]]:
    """Suits, and the order of the cards, make no difference."""
    alike = defaultdict(list)
    own = (mistake for _student, mistake in _mistakes(room))
    for mistake in (*own, *(mistake for game in shared_games for mistake in game.mistakes)):
        held = tuple(sorted(map(card_value, mistake.cards)))
        alike[held, card_value(mistake.up), mistake.chosen, mistake.advised].append(mistake)
    return [(same[0], len(same)) for same in sorted(alike.values(), key=len, reverse=True)]
