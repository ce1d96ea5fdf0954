"""The drills' page and routes."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from random import SystemRandom
from typing import Annotated, Any, get_args

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from webapp.engine.rules import DEFAULT_RULES, read_rules, read_rules_text
from webapp.engine.text import InputError, Text, quoted
from webapp.live.mistakes import MOST_ROUNDS
from webapp.teach.drills import course
from webapp.teach.drills.items import Item
from webapp.teach.drills.record import Record, with_answer, with_clock_started, with_question
from webapp.teach.drills.schedule import progress
from webapp.teach.drills.setup import DrillName, Options, Setup
from webapp.teach.drills.times import IN_A_ROW, Times
from webapp.web.drills_items import marking, own_mistakes, syllabus
from webapp.web.drills_storage import change_record, record_of, remember_choices, remembered_setup
from webapp.web.identity import own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.services import pace_call
from webapp.web.staging import link_arguments

blueprint = Blueprint("drills", __name__)
calls = Blueprint("calls", __name__, url_prefix="/api/page/drills")
calls.before_request(pace_call)
blueprint.register_blueprint(calls)

DRILLS: tuple[DrillName, ...] = get_args(DrillName)

_UNREAD_RECORD = Text(
    "Your earlier progress in this drill cannot be read. "
    "It is kept untouched, and what you do here is saved beside it."
)
_UNREAD_SETUP = Text(
    "Your earlier rules and options cannot be read. "
    "They are kept untouched, and new choices are saved beside them."
)


class _SetupBody(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] = {}
    options: Options = Options()
    cells: str = ""
    table: str = ""
    rounds: Annotated[tuple[Annotated[int, Meta(ge=1, lt=2**31)], ...], Meta(max_length=MOST_ROUNDS)] = ()
    chosen: tuple[str, ...] = ()
    """The rules and options that the learner has just changed. Nothing else is remembered."""

    def checked(self) -> Setup:
        setup = Setup(read_rules(self.rules), self.options, self.cells, self.table, self.rounds)
        return replace(setup, cells=",".join(cell.key for cell in setup.chosen_cells))


class _StartBody(Struct, forbid_unknown_fields=True):
    id: str


class _AnswerBody(Struct, forbid_unknown_fields=True):
    id: str
    answer: Annotated[str, Meta(max_length=100)]


@blueprint.get("/drills")
def page() -> str:
    arguments, store = link_arguments(), own_progress()
    cells, table, name = (arguments.pop(key, "").strip() for key in ("cells", "table", "drill"))
    drill = _drill_named(name.lower() or "strategy") if name or cells or table else None
    if (cells or table) and drill != "strategy":
        raise InputError("bad_link", Text("Only the strategy drill takes cells."))
    remembered = remembered_setup(store)
    # A link to cells names only its unusual rules, so it must not inherit the remembered ones.
    rules = read_rules_text(arguments) if arguments or cells else remembered.value.rules
    setup = _SetupBody(asdict(rules), remembered.value.options, cells, table).checked()
    if table:
        setup = replace(setup, rounds=tuple(own_mistakes(table).latest_rounds(setup.chosen_cells)))
    unread = [name for name in ([drill] if drill else DRILLS) if record_of(store, name).is_stand_in]
    return render_template(
        "drills/drill.html" if drill else "drills/menu.html",
        drill=drill,
        setup=to_builtins(setup),
        usual_rules=asdict(DEFAULT_RULES),
        unread_records=dict.fromkeys(unread, _UNREAD_RECORD),
        unread_setup=_UNREAD_SETUP if remembered.is_stand_in else None,
    )


@calls.post("/progress")
def overview() -> Response:
    """For each drill that has been begun."""
    setup, store = read_body(_SetupBody).checked(), own_progress()
    records = {drill: record_of(store, drill).value for drill in DRILLS}
    return json_response(
        {
            drill: _standing(syllabus(drill, setup).items, record)
            for drill, record in records.items()
            if record.answers
        }
    )


@calls.post("/<name>/question")
def question(name: str) -> Response:
    drill, body, store = _drill_named(name), read_body(_SetupBody), own_progress()
    setup = body.checked()
    if body.chosen:
        remember_choices(store, setup, body.chosen)
    offered = syllabus(drill, setup)
    if offered.obstacle:
        return json_response({"obstacle": offered.obstacle})
    items = offered.items
    record = change_record(store, drill, lambda record: with_question(record, setup, items, SystemRandom()))
    assert record.asked
    put = record.asked.question
    # A timed deck's cards come from `start`, so that none is seen off the clock.
    shown = {"id": record.asked.id, "question": replace(put, showings=()) if course.is_timed(put) else put}
    words = {**course.presentation(put), "notice": offered.notice}
    return json_response({**shown, **words, **_standing(items, record)})


@calls.post("/running-count/start")
def start() -> Response:
    """Gives out a timed deck, and starts its clock."""
    wanted, now = read_body(_StartBody).id, time.time()

    def start_clock(record: Record) -> Record:
        return with_clock_started(record, now) if _is_open(record, wanted) else record

    record = change_record(own_progress(), "running-count", start_clock)
    if not record.asked or not _is_open(record, wanted):
        return json_response({"stale": True})
    return json_response({"question": record.asked.question})


@calls.post("/<name>/answer")
def answer(name: str) -> Response:
    """Only a question's first answer counts. A later one is sent the marking of the first."""
    drill, body, now = _drill_named(name), read_body(_AnswerBody), time.time()

    def take_answer(record: Record) -> Record:
        if not record.asked or not _is_open(record, body.id):
            return record
        return with_answer(record, body.answer, marking(record.asked.question, body.answer).correct, now)

    record = change_record(own_progress(), drill, take_answer)
    asked = record.asked
    if not asked or asked.id != body.id or asked.given is None:
        return json_response({"stale": True})
    marked = {"marking": marking(asked.question, asked.given), "given": asked.given, "seconds": asked.seconds}
    return json_response({**marked, **_standing(syllabus(drill, asked.setup).items, record)})


def _is_open(record: Record, question_id: str) -> bool:
    return record.asked is not None and record.asked.id == question_id and record.asked.given is None


def _drill_named(name: str) -> DrillName:
    for drill in DRILLS:
        if drill == name:
            return drill
    problem = Text("There is no drill %(name)s. The drills are %(drills)s.")
    raise InputError("unknown_drill", problem.filled(name=quoted(name), drills=", ".join(DRILLS)))


def _standing(items: Sequence[Item[course.Question]], record: Record) -> dict[str, object]:
    # Only a timed deck has times, and it is the one item of its drill.
    key = items[0].key if items else ""
    times = record.times.get(key)
    best = (times or Times()).best
    return {
        "progress": progress(items, record.memories),
        "best_seconds": best or record.best_seconds.get(key),
        "best_is_of_one_deck": best is None and key in record.best_seconds,
        "in_a_row": times and {"right": len(times.run), "needed": IN_A_ROW},
    }
