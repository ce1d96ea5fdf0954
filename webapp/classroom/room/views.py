"""What each role may know of a room. It is built field by field, and is all that leaves the server."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from webapp.classroom.activity import ActivityView
from webapp.classroom.lesson import LessonStep, rows_of
from webapp.classroom.reports.scores import gain_of
from webapp.classroom.room import messages
from webapp.classroom.room.contest import Contest, Standing
from webapp.classroom.room.dealing import SEAT
from webapp.classroom.room.events import TEACHER
from webapp.classroom.room.handout import Handout
from webapp.classroom.room.messages import Role, ShoeTrend
from webapp.classroom.room.playback import Playback
from webapp.classroom.room.polls import Poll, commonest_wrong
from webapp.classroom.room.running_order import has_answers_at_stake, next_press, upcoming
from webapp.classroom.room.screens import Screens
from webapp.classroom.room.state import Room
from webapp.classroom.room.teacher import can_go_back, teachers_moves
from webapp.coach.explanations import Explanation
from webapp.engine.events import Event
from webapp.engine.hand import counted_values
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.view import Viewer, view
from webapp.questions.catalogue import QUICK_KINDS
from webapp.questions.checks import CHECK_TITLES
from webapp.text import Text

Movement = tuple[Table, Sequence[Event]]
"""A table, and the events that lead from it to the one on show."""

_ARRIVALS_SHOWN = 60


def playback_on_show(room: Room) -> Playback | None:
    if room.shared_game:
        return room.shared_game.playback
    return room.playback if room.activity and room.activity.table else None


def count_is_shown(room: Room) -> bool:
    """A question on the count hides it, and its answer shows it, whatever the switch says."""
    if room.poll and room.poll.question.recount:
        return room.poll.revealed
    return room.switches.count


def table_view(room: Room, movement: Movement | None) -> messages.TableView | None:
    if not (playback := playback_on_show(room)):
        return None
    counted = count_is_shown(room)
    viewer = Viewer(SEAT, sees_count=counted or room.switches.tags, sees_shoe=counted and room.switches.shoe)
    seen = replace(view(playback.shown, viewer), legal=teachers_moves(room), why_not={})
    moves = steps(*movement, viewer) if movement else []
    if not counted:
        seen, moves = replace(seen, count=None), [replace(step, count=None) for step in moves]
    return messages.TableView(seen, moves, _news(room), room.table_use.pace, room.table_use.steer)


def room_view(
    room: Room,
    screens: Screens,
    role: Role,
    table: messages.TableView | None,
    outlook: ShoeTrend | None,
    explanation: Explanation | None,
) -> messages.RoomView:
    running, activity = room.running, room.activity
    shown = activity.view(room, running) if running and activity else ActivityView()
    return messages.RoomView(
        phase="ended" if room.ended else "running" if room.running else "waiting",
        switches=room.switches,
        plan=_plan_view(room, room.plan) if room.plan else None,
        step=_step_view(running.step, shown) if running else None,
        # A phone in Duplicate has a table of its own.
        table=None if role == "student" and room.contest else table,
        question=_question_view(room, room.poll, shown, screens) if room.poll else None,
        board=_board(room, room.contest, role) if room.contest else None,
        exercise=_exercise_view(room, screens, role),
        front=None if role == "student" else _front(room, screens, outlook, explanation),
        console=_console(room, screens) if role == "teacher" else None,
    )


def own_view(
    room: Room,
    screens: Screens,
    student: int,
    standing: Standing | None = None,
    movement: Movement | None = None,
) -> messages.You:
    score = room.scoresheet.score_of(student)
    you = messages.You(room.names[student], score.right, score.out_of)
    if room.ended:
        checks = room.scoresheet.twins_of(student)
        you.checks = tuple((CHECK_TITLES[key], gain_of(twins)) for key, twins in checks.items())
    if (poll := room.poll) and (key := poll.answers.get(student)):
        given = poll.bar(key)
        you.question, you.answer, you.label = poll.number, key, given.label
        you.misconception = given.misconception if poll.revealed else None
    if contest := room.contest:
        player, viewer = contest.player(student), Viewer(SEAT, sees_count=False)
        seen = view(contest.table_of(student), viewer)
        playing = contest.open and not contest.has_finished(student)
        you.table = messages.OwnTable(
            seen if playing else replace(seen, legal=()),
            steps(*movement, viewer) if movement else [],
            player.turn,
            player.rounds,
            player.net,
            standing,
            () if contest.open else player.mistakes,
        )
    if isinstance(room.own_work, Handout) and room.own_work.open:
        you.work = _work_view(room, screens, student)
    return you


def _exercise_view(room: Room, screens: Screens, role: Role) -> messages.ExerciseView | None:
    if not isinstance(handout := room.own_work, Handout):
        return None
    is_withheld = role == "student" and handout.open
    return messages.ExerciseView(handout.open, None if is_withheld else _work_view(room, screens, TEACHER))


def _work_view(room: Room, screens: Screens, who: int) -> messages.WorkView:
    assert room.running
    assert room.handout
    work = room.handout.work_of(who)
    screen, failed = screens.of(work), screens.has_failed(work)
    can_repeat = bool(work.moves)
    if screens.pile.trials:
        screen, can_repeat = (screens.pile.screen, can_repeat) if who == TEACHER else (screen, False)
    return messages.WorkView(room.running.number, work.turn, screen, failed, bool(work.moves), can_repeat)


def _news(room: Room) -> Text | None:
    if not (room.running and (skipped := room.running.skipped)):
        return None
    if skipped.shoes:
        news = Text(
            "Skipped ahead. Shoes that never got this high: %(shoes)s. Rounds into this one: %(rounds)s."
        )
    else:
        news = Text("Skipped ahead in this shoe. Rounds played: %(rounds)s.")
    return news.filled(shoes=skipped.shoes, rounds=skipped.rounds)


def _plan_view(room: Room, key: str) -> messages.PlanView:
    on_show = room.running is not None and room.running is room.latest_run(room.place)
    return messages.PlanView(key, room.lessons[key].title, room.place, on_show)


def _step_view(step: LessonStep, shown: ActivityView) -> messages.StepView:
    hands = list(rows_of(step))
    tag = str(step.activity.__struct_config__.tag) if isinstance(step.activity, Struct) else None
    return messages.StepView(
        tag, step.title, step.points, hands, step.link, shown.progress, shown.progress_text
    )


def _question_view(room: Room, poll: Poll, shown: ActivityView, screens: Screens) -> messages.QuestionView:
    question, results = poll.question, _results(room, poll, shown.chosen) if poll.revealed else None
    board = screens.board()
    cards, up = ((), None) if board or playback_on_show(room) else (question.cards, question.up)
    choices = [] if question.read else [(option.key, option.label) for option in question.options]
    # A check or a teacher's own question may be on counting, where the cards' values would only mislead.
    values = counted_values(cards) if poll.revealed and poll.case.kind in QUICK_KINDS else None
    return messages.QuestionView(
        poll.number, poll.case.kind, question.prompt, cards, values, up, choices, results, board
    )


def _results(room: Room, poll: Poll, chosen: str | None) -> messages.Results:
    question, answers = poll.question, room.answers_to(poll)
    bars, reasons, values_are = poll.tally(answers), question.reasons, question.values_are
    if question.from_shoe and not count_is_shown(room):
        bars, reasons, values_are = [replace(bar, value=None) for bar in bars], (), None
    return messages.Results(bars, reasons, values_are, commonest_wrong(bars), question.recount, chosen)


def _board(room: Room, contest: Contest, role: Role) -> messages.Scoreboard:
    lines: list[tuple[Text | str, Standing]] = []
    if role != "student" and not contest.open:
        for place, standing in enumerate(contest.standings(room.names), start=1):
            lines.append((_board_name(room, standing.student, place), standing))
    return messages.Scoreboard(
        contest.rounds, contest.open, lines, None if contest.open else contest.shared_result
    )


def _board_name(room: Room, student: int, place: int) -> Text | str:
    if student not in room.names:
        return Text("A player who left")
    return room.names[student] if room.switches.names else Text("Player %(number)s", number=place)


def has_answered(room: Room, screens: Screens, student: int) -> bool:
    if room.contest:
        return room.contest.has_finished(student)
    if isinstance(room.own_work, Handout):
        return screens.has_finished(room.own_work.work_of(student))
    return room.poll is not None and student in room.poll.answers


def _front(
    room: Room, screens: Screens, outlook: ShoeTrend | None, explanation: Explanation | None
) -> messages.Front:
    waiting = room.switches.names and not (room.running or room.ended)
    answered = {student for student in room.names if has_answered(room, screens, student)}
    press = next_press(room)
    may_hurry = press is not None and press.may_hurry
    return messages.Front(
        students=len(room.present | answered if room.poll or room.own_work else room.names),
        answered=len(answered),
        tallied=room.poll.tallied if room.poll else None,
        arrivals=list(room.names.values())[-_ARRIVALS_SHOWN:] if waiting else [],
        next=messages.NextStep(
            *upcoming(room), room.cue, can_go_back(room), may_hurry, has_answers_at_stake(room), room.pace
        ),
        outlook=outlook,
        explanation=explanation,
    )


def _roster_line(room: Room, screens: Screens, student: int) -> messages.RosterLine:
    late = room.players.get(student, False) or bool(room.contest and room.contest.is_late(student))
    if student not in room.names:
        return messages.RosterLine(student, None, False, 0, late)
    score = room.scoresheet.score_of(student).right
    answered, away = has_answered(room, screens, student), student in room.absent
    return messages.RosterLine(student, room.names[student], answered, score, late, away)


def _console(room: Room, screens: Screens) -> messages.Console:
    poll, players = room.poll, room.players.keys()
    # Without phones the console may be the screen that the class sees, and the bars mark what is right.
    is_private = not room.switches.phoneless
    return messages.Console(
        roster=[
            _roster_line(room, screens, student)
            for student in (*room.names, *sorted(players - room.names.keys()))
        ],
        missing=room.missing,
        notes=room.running.step.notes if room.running else (),
        outline=[(step.title, step.minutes) for step in room.lesson.steps] if room.lesson else [],
        so_far=poll.tally(room.answers_to(poll)) if poll and poll.open and is_private else [],
        reached=room.reached,
    )
