"""Turns the teacher's requests into events. It changes nothing itself."""

import secrets
from random import SystemRandom
from typing import assert_never

from webapp.classroom import dealing, events, requests
from webapp.classroom.events import RoomEvent, packed
from webapp.classroom.plans import plan_named
from webapp.classroom.plays import play_question
from webapp.classroom.question import majority, tally
from webapp.classroom.quick_questions import check_question, quick_question
from webapp.classroom.reel import Reel, first_stop, round_stop
from webapp.classroom.room import Room, Running
from webapp.classroom.running_order import (
    Destination,
    following_step,
    plan_step,
    step_before,
    unfinished_plan_step,
    upcoming,
)
from webapp.classroom.steps import (
    Checks,
    ClassPlays,
    CountCheck,
    Dealing,
    Demo,
    Duplicate,
    PlanStep,
    Questions,
    on_its_own,
)
from webapp.classroom.table_questions import bet_question, count_question
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.legal import ACTIONS, Action
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.jobs.odds import Odds
from webapp.odds.basic import basic_move

LESSON_OVER = Text("This lesson is over.")
_NO_TABLE = Text("That needs the table. Start a demo, or let the class play.")


def direct(room: Room, request: requests.Direction, odds: Odds) -> list[RoomEvent]:
    """Raises InputError or WorkerError."""
    if _is_stale(room, request):
        raise InputError("stale", Text("The lesson had already moved on."))
    if room.ended and not isinstance(request, requests.Reopen | requests.Switch):
        raise InputError("room_ended", LESSON_OVER)
    match request:
        case requests.Next():
            return _next(room, odds)
        case requests.Back():
            return _back(room, odds)
        case requests.Onward():
            return _onward(room, odds)
        case requests.Play():
            if request.move not in teachers_moves(room) or not room.reel:
                raise InputError("not_now", Text("The table is not waiting for that play."))
            return _move(room, room.reel, request.move, odds)
        case requests.Start():
            return _begin(room, on_its_own(request.activity), None, odds)
        case requests.Follow():
            plan = plan_named(request.plan).key if request.plan else None
            return [events.Followed(plan, room.places.get(plan))]
        case requests.Go():
            if not (destination := plan_step(room, request.step, request.again)):
                raise InputError("no_such_step", Text("The plan has no such step."))
            return _go(room, destination, odds)
        case requests.Stage():
            _dealing_reel(room)
            return [events.Seated(packed(dealing.opening(room.rules, request.cards)))]
        case requests.Skip():
            return dealing.skip_ahead(_dealing_reel(room).actual, request.true_count, odds.chart)
        case requests.SetPace():
            return [events.Paced(request.seconds)]
        case requests.Switch():
            return [events.Switched(request.name, request.on)]
        case requests.End():
            return [events.Ended()]
        case requests.Reopen():
            return [events.Reopened()] if room.ended else []
        case _:
            assert_never(request)


def _is_stale(room: Room, request: requests.Direction) -> bool:
    if isinstance(request, requests.Jump):
        return request.cue is not None and request.cue < room.jump_cue
    return isinstance(request, requests.Cued) and request.cue != room.cue


def can_go_back(room: Room) -> bool:
    return _back_stop(room) is not None or _is_cut_short(room) or step_before(room) is not None


def _back(room: Room, odds: Odds) -> list[RoomEvent]:
    if room.reel and (stop := _back_stop(room)) is not None:
        return [events.Paced(None), events.Wound(room.reel.end - stop)]
    if _is_cut_short(room):
        return [events.PlayedOn()]
    if destination := step_before(room):
        return _go(room, destination, odds)
    raise InputError("no_step_back", Text("There is no card to step back through."))


def _back_stop(room: Room) -> int | None:
    return room.reel.previous_stop if room.reel and isinstance(room.activity, Demo) else None


def _is_cut_short(room: Room) -> bool:
    contest = room.contest
    return bool(contest and not contest.open and not all(map(contest.has_finished, room.present)))


def teachers_moves(room: Room) -> tuple[Action, ...]:
    reel, poll = room.reel, room.poll
    if not (reel and isinstance(room.activity, Dealing) and reel.shown.in_round):
        return ()
    return () if reel.withheld or (poll and poll.open) else dealing.decision_at(reel.actual).legal


def _dealing_reel(room: Room) -> Reel:
    if not (room.reel and isinstance(room.activity, Dealing)):
        raise InputError("no_table", _NO_TABLE)
    return room.reel


def _next(room: Room, odds: Odds) -> list[RoomEvent]:
    match upcoming(room)[0]:
        case "resume":
            return [events.Switched("paused", False)]
        case "reveal":
            return [events.Closed()]
        case "ask":
            return [_ask(room, odds)]
        case "deal":
            return _deal(room, odds)
        case "play":
            return _play_the_vote(room, odds)
    return _onward(room, odds)


def _onward(room: Room, odds: Odds) -> list[RoomEvent]:
    following = following_step(room)
    return _go(room, following, odds) if following else [events.Ended()]


def _go(room: Room, destination: Destination, odds: Odds) -> list[RoomEvent]:
    if isinstance(destination, Running):
        return [] if destination is room.running else [events.Resumed(destination.number)]
    return _begin(room, *destination, odds)


def _begin(room: Room, step: PlanStep, place: int | None, odds: Odds) -> list[RoomEvent]:
    began: list[RoomEvent] = [events.Began(step, place)]
    match activity := step.activity:
        case Questions():
            began.append(_quick_question(room, activity, 0, odds))
        case Checks():
            began.append(events.Asked(check_question(activity, 0)))
        case CountCheck():
            began.append(events.Seated(packed(dealing.opening(room.rules))))
        case Duplicate():
            seed = secrets.token_hex(16)
            began.append(events.TablesLaid(packed(dealing.opening(room.rules, activity.stack, seed)), seed))
        case Demo() | ClassPlays():
            began += _prepare_shoe(room, activity, odds)
    return began


def _prepare_shoe(room: Room, activity: Dealing, odds: Odds) -> list[RoomEvent]:
    prepared: list[RoomEvent]
    # A step that is to go on later keeps its shoe to itself, or the class would see its cards twice.
    waiting = unfinished_plan_step(room)
    is_taken = waiting and isinstance(waiting.step.activity, Dealing | CountCheck)
    if room.reel and not is_taken and activity.stack is None and room.reel.actual.rules == room.rules:
        table, prepared = room.reel.actual, [events.Wound(0)]
    else:
        opening = dealing.opening(room.rules, activity.stack or "")
        table, prepared = replay(Table(), opening), [events.Seated(packed(opening))]
    return prepared + (dealing.skip_ahead(table, activity.skip_to, odds.chart) if activity.skip_to else [])


def _quick_question(room: Room, wanted: Questions, index: int, odds: Odds) -> events.Asked:
    earlier = [poll.question for poll in room.polls]
    return events.Asked(quick_question(wanted, index, room.rules, odds, SystemRandom(), earlier))


def _ask(room: Room, odds: Odds) -> events.Asked:
    assert room.running
    match activity := room.activity:
        case Questions():
            return _quick_question(room, activity, room.running.asked, odds)
        case Checks():
            return events.Asked(check_question(activity, room.running.asked))
    assert room.reel
    if isinstance(activity, CountCheck):
        return events.Asked(count_question(room.reel.shown, room.running.counted))
    return _vote(room, room.reel.shown, odds)


def _vote(room: Room, table: Table, odds: Odds) -> events.Asked:
    if table.in_round:
        return events.Asked(play_question("vote", dealing.decision_at(table), odds, room.switches.count))
    return events.Asked(bet_question(table, odds))


def _play_the_vote(room: Room, odds: Odds) -> list[RoomEvent]:
    poll, reel = room.poll, room.reel
    assert poll
    assert reel
    key = majority(poll.question, tally(poll.question, room.answers_to(poll))).option.key
    if poll.question.kind == "bet":
        return _move(room, reel, "bet", odds, int(key))
    return _move(room, reel, next(action for action in ACTIONS if action == key), odds)


def _deal(room: Room, odds: Odds) -> list[RoomEvent]:
    """What is withheld comes first, and basic strategy plays on from there."""
    reel, activity = room.reel, room.activity
    assert reel
    if not isinstance(activity, Demo | CountCheck) or activity.by_card:
        if reel.withheld:
            return [_showing(room, reel.withheld)]
        return _move(room, reel, basic_move(reel.actual, dealing.SEAT, odds.chart), odds)
    if reel.withheld and not reel.actual.in_round:
        return [_showing(room, reel.withheld)]
    played = [moves for moves, _ in dealing.rest_of_round(reel.actual, odds.chart)]
    return [*(events.Dealt(packed(moves)) for moves in played), _showing(room, played[-1])]


def _move(room: Room, reel: Reel, action: Action, odds: Odds, stake: int = 0) -> list[RoomEvent]:
    moves = dealing.play(reel.actual, action, stake)
    happened: list[RoomEvent] = [events.Dealt(packed(moves)), _showing(room, moves)]
    if isinstance(room.activity, ClassPlays) and (table := replay(reel.actual, moves)).in_round:
        happened.append(_vote(room, table, odds))
    return happened


def _showing(room: Room, latest: list[Event]) -> events.Wound:
    by_card = isinstance(room.activity, Demo | CountCheck) and room.activity.by_card
    return events.Wound(len(latest) - (first_stop if by_card else round_stop)(latest))
