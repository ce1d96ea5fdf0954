"""The drills' page and routes."""

from collections.abc import Sequence
from dataclasses import asdict
from random import SystemRandom
from typing import Annotated, Any, get_args

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct, to_builtins

from webapp.engine.rules import DEFAULT_RULES, read_rules, read_rules_text
from webapp.engine.text import InputError, Text, quoted
from webapp.odds.model import Chart
from webapp.teach.drills import course
from webapp.teach.drills.hands import PlayQuestion
from webapp.teach.drills.items import Item, Marking
from webapp.teach.drills.record import Asked, Record, with_answer, with_question
from webapp.teach.drills.schedule import progress
from webapp.teach.drills.setup import DrillName, Options, Setup, obstacle
from webapp.teach.drills.strategy import read_cells
from webapp.web.drills_storage import change_record, last_setup, record_of, remember_setup
from webapp.web.identity import own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.services import pace_call, services
from webapp.web.staging import link_arguments

blueprint = Blueprint("drills", __name__)
calls = Blueprint("calls", __name__, url_prefix="/api/page/drills")
calls.before_request(pace_call)
blueprint.register_blueprint(calls)

DRILLS: tuple[DrillName, ...] = get_args(DrillName)


class _SetupBody(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any] = {}
    options: Options = Options()
    cells: str = ""

    def checked(self) -> Setup:
        cells = ",".join(cell.key for cell in read_cells(self.cells))
        return Setup(read_rules(self.rules), self.options, cells)


class _AnswerBody(Struct, forbid_unknown_fields=True):
    id: str
    answer: Annotated[str, Meta(max_length=100)]
    seconds: Annotated[float, Meta(gt=0)] | None = None
    """How long a countdown took. Only the page knows when its first card was turned."""


@blueprint.get("/drills")
def page() -> str:
    arguments = link_arguments()
    cells, name = arguments.pop("cells", ""), arguments.pop("drill", "").strip().lower()
    drill = _drill_named(name or "strategy") if name or cells else None
    if read_cells(cells) and drill != "strategy":
        raise InputError("bad_link", Text("Only the strategy drill takes cells."))
    last = last_setup(own_progress())
    # A link to cells names only its unusual rules, so it must not inherit the last ones.
    rules = read_rules_text(arguments) if arguments or cells else last.rules
    setup = to_builtins(_SetupBody(asdict(rules), last.options, cells).checked())
    template = "drills/drill.html" if drill else "drills/menu.html"
    return render_template(template, drill=drill, setup=setup, usual_rules=asdict(DEFAULT_RULES))


@calls.post("/progress")
def overview() -> Response:
    """For each drill that has been begun."""
    setup, store = read_body(_SetupBody).checked(), own_progress()
    remember_setup(store, setup)
    records = {drill: record_of(store, drill) for drill in DRILLS}
    return json_response(
        {
            drill: _standing(_items(drill, setup), record)
            for drill, record in records.items()
            if record.answers
        }
    )


@calls.post("/<name>/question")
def question(name: str) -> Response:
    drill, setup, store = _drill_named(name), read_body(_SetupBody).checked(), own_progress()
    remember_setup(store, setup)
    if blocked := obstacle(drill, setup):
        return json_response({"obstacle": blocked})
    items = _items(drill, setup)
    record = change_record(store, drill, lambda record: with_question(record, setup, items, SystemRandom()))
    assert record.asked
    asked = record.asked
    shown = {"id": asked.id, "question": asked.question, **course.presentation(asked.question)}
    return json_response({**shown, **_standing(items, record)})


@calls.post("/<name>/answer")
def answer(name: str) -> Response:
    """Only a question's first answer counts. A later one is sent the marking of the first."""
    drill, body = _drill_named(name), read_body(_AnswerBody)

    def take_answer(record: Record) -> Record:
        asked = record.asked
        if not asked or asked.id != body.id or asked.given is not None:
            return record
        return with_answer(record, body.answer, _marking(drill, asked, body.answer).correct, body.seconds)

    record = change_record(own_progress(), drill, take_answer)
    asked = record.asked
    if not asked or asked.id != body.id or asked.given is None:
        return json_response({"stale": True})
    marking = _marking(drill, asked, asked.given)
    standing = _standing(_items(drill, asked.setup), record)
    return json_response({"marking": marking, "given": asked.given, **standing})


def _drill_named(name: str) -> DrillName:
    for drill in DRILLS:
        if drill == name:
            return drill
    problem = Text("There is no drill %(name)s. The drills are %(drills)s.")
    raise InputError("unknown_drill", problem.filled(name=quoted(name), drills=", ".join(DRILLS)))


def _chart(drill: DrillName, setup: Setup) -> Chart | None:
    return services().odds.chart(setup.rules) if course.needs_chart(drill, setup) else None


def _marking(drill: DrillName, asked: Asked, given: str) -> Marking:
    odds = None
    if drill == "strategy" and isinstance(asked.question, PlayQuestion):
        odds = services().odds.hand(asked.question.rules, asked.question.position)
    return course.mark(asked.question, given, _chart(drill, asked.setup), odds)


def _items(drill: DrillName, setup: Setup) -> Sequence[Item[course.Question]]:
    """Where the drill cannot run on this setup, those of the setup that it offers instead."""
    while blocked := obstacle(drill, setup):
        setup = blocked.setup
    return course.items(drill, setup, _chart(drill, setup))


def _standing(items: Sequence[Item[course.Question]], record: Record) -> dict[str, object]:
    # Only a countdown has a best time, and it is the one item of its drill.
    return {
        "progress": progress(items, record.memories),
        "best_seconds": record.best_seconds.get(items[0].key),
    }
