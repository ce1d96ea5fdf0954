"""What each role may know of a room. It is built field by field, and is all that leaves the server."""

from collections.abc import Sequence

from msgspec.structs import replace

from webapp.classroom import messages
from webapp.classroom.dealing import SEAT
from webapp.classroom.director import can_go_back, teachers_moves
from webapp.classroom.duplicate import Contest, Standing
from webapp.classroom.messages import Outlook, Role
from webapp.classroom.plans import CHECKED_PLANS, PLANS
from webapp.classroom.question import commonest_wrong, majority, tally
from webapp.classroom.reel import Reel
from webapp.classroom.room import Poll, Room, Running
from webapp.classroom.running_order import has_answers_at_stake, may_hurry, progress, upcoming
from webapp.classroom.scores import gain_of, score_of
from webapp.classroom.steps import CountCheck, Dealing
from webapp.engine.cards import Cards
from webapp.engine.count import HI_LO
from webapp.engine.events import Event
from webapp.engine.hand import counted_values, is_natural, value_of
from webapp.engine.notation import parse_cards
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.text import Text
from webapp.engine.view import Viewer, view
from webapp.teach.lessons import Lesson

Movement = tuple[Table, Sequence[Event]]
"""A table, and the events that lead from it to the one on show."""

_ARRIVALS_SHOWN = 60


def reel_on_show(room: Room) -> Reel | None:
    return room.reel if isinstance(room.activity, Dealing | CountCheck) else None


def count_is_shown(room: Room) -> bool:
    """A question on the count hides it, and its answer shows it, whatever the switch says."""
    if room.poll and room.poll.question.kind == "running-count":
        return room.poll.revealed
    return room.switches.count


def table_view(room: Room, movement: Movement | None) -> messages.TableView | None:
    if not (reel := reel_on_show(room)):
        return None
    counted = count_is_shown(room)
    viewer = Viewer(SEAT, sees_count=counted or room.switches.tags)
    seen = replace(view(reel.shown, viewer), legal=teachers_moves(room), why_not={})
    moves = steps(*movement, viewer) if movement else []
    if not counted:
        seen, moves = replace(seen, count=None), [replace(step, count=None) for step in moves]
    return messages.TableView(seen, moves, _news(room))


def room_view(
    room: Room, role: Role, table: messages.TableView | None, outlook: Outlook | None, lesson: Lesson | None
) -> messages.RoomView:
    return messages.RoomView(
        phase="ended" if room.ended else "running" if room.running else "waiting",
        switches=room.switches,
        plan=_plan_view(room, room.plan) if room.plan else None,
        step=_step_view(room.running) if room.running else None,
        table=table,
        question=_question_view(room, room.poll) if room.poll else None,
        board=_board(room, room.contest, role) if room.contest else None,
        front=None if role == "student" else _front(room, outlook, lesson),
        console=_console(room) if role == "teacher" else None,
    )


def own_view(
    room: Room, student: int, standing: Standing | None = None, movement: Movement | None = None
) -> messages.You:
    score = score_of(room, student)
    you = messages.You(room.names[student], score.right, score.out_of)
    if room.ended:
        you.checks = tuple((CHECKED_PLANS[key].title, gain_of(twins)) for key, twins in score.checks.items())
    if (poll := room.poll) and (key := poll.answers.get(student)):
        you.question, you.answer = poll.number, key
        you.slip = poll.question.option(key).slip if poll.revealed else None
    if contest := room.contest:
        player, viewer = contest.player(student), Viewer(SEAT, sees_count=False)
        seen = view(player.table, viewer)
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
    return you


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
    on_show = room.running is not None and room.running is room.latest.get((key, room.place))
    return messages.PlanView(key, PLANS[key].title, room.place, on_show)


def _step_view(running: Running) -> messages.StepView:
    step = running.step
    hands = [_shown_hand(parse_cards(text, decks=1), step.tags) for text in step.hands]
    tag = str(step.activity.__struct_config__.tag) if step.activity else None
    return messages.StepView(tag, step.title, step.points, hands, step.link, progress(running))


def _shown_hand(cards: Cards, with_tags: bool) -> messages.ShownHand:
    value, tags = value_of(cards), tuple(HI_LO.tags[card] for card in cards) if with_tags else None
    return messages.ShownHand(cards, counted_values(cards), tags, value.total, value.soft, is_natural(cards))


def _question_view(room: Room, poll: Poll) -> messages.QuestionView:
    question = poll.question
    cards, up = ((), None) if question.on_the_felt else (question.cards, question.up)
    choices = [] if question.typed else [(option.key, option.label) for option in question.options]
    values, results = (counted_values(cards), _results(room, poll)) if poll.revealed else (None, None)
    return messages.QuestionView(
        poll.number, question.kind, question.prompt, cards, values, up, choices, results
    )


def _results(room: Room, poll: Poll) -> messages.Results:
    question = poll.question
    if question.from_shoe and not count_is_shown(room):
        options = tuple(replace(option, value=None) for option in question.options)
        question = replace(question, options=options, reasons=(), values_are=None)
    bars = tally(question, room.answers_to(poll))
    chosen = majority(question, bars).option.key if question.kind in ("bet", "vote") else None
    return messages.Results(
        bars, question.reasons, question.values_are, commonest_wrong(bars), question.recount, chosen
    )


def _board(room: Room, contest: Contest, role: Role) -> messages.Board:
    lines: list[tuple[Text | str, Standing]] = []
    if role != "student" and not contest.open:
        for place, standing in enumerate(contest.standings(room.names), start=1):
            lines.append((_board_name(room, standing.student, place), standing))
    return messages.Board(contest.rounds, contest.open, lines)


def _board_name(room: Room, student: int, place: int) -> Text | str:
    if student not in room.names:
        return Text("A player who left")
    return room.names[student] if room.switches.names else Text("Player %(number)s", number=place)


def has_answered(room: Room, student: int) -> bool:
    if room.contest:
        return room.contest.has_finished(student)
    return room.poll is not None and student in room.poll.answers


def _front(room: Room, outlook: Outlook | None, lesson: Lesson | None) -> messages.Front:
    waiting = room.switches.names and not (room.running or room.ended)
    answered = {student for student in room.names if has_answered(room, student)}
    return messages.Front(
        students=len(room.present | answered if room.poll or room.contest else room.names),
        answered=len(answered),
        arrivals=list(room.names.values())[-_ARRIVALS_SHOWN:] if waiting else [],
        next=messages.NextStep(
            *upcoming(room),
            room.cue,
            can_go_back(room),
            may_hurry(room),
            has_answers_at_stake(room),
            room.pace,
        ),
        outlook=outlook,
        lesson=lesson,
    )


def _roster_line(room: Room, student: int) -> messages.RosterLine:
    late = any(
        game.is_late(student) for game in room.contests if game is room.contest or student in game.players
    )
    if student not in room.names:
        return messages.RosterLine(student, None, False, 0, late)
    score = score_of(room, student).right
    answered, away = has_answered(room, student), student in room.absent
    return messages.RosterLine(student, room.names[student], answered, score, late, away)


def _console(room: Room) -> messages.Console:
    poll, players = room.poll, {student for contest in room.contests for student in contest.players}
    return messages.Console(
        roster=[
            _roster_line(room, student) for student in (*room.names, *sorted(players - room.names.keys()))
        ],
        notes=room.running.step.notes if room.running else (),
        outline=[(step.title, step.minutes) for step in PLANS[room.plan].steps] if room.plan else [],
        so_far=tally(poll.question, room.answers_to(poll)) if poll and poll.open else [],
        reached=room.reached,
    )
