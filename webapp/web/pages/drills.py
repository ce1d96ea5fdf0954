"""The drills' page and routes."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from webapp.drills.catalogue import DRILLS, drill_named
from webapp.drills.drill import Drill
from webapp.drills.practice import Practice
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.drills.storage import record_of, remember_choices, remembered_setup
from webapp.drills.table_mistakes import MOST_ROUNDS, Mistakes
from webapp.engine.count import read_system
from webapp.engine.rules import DEFAULT_RULES, read_rules, read_rules_text
from webapp.text import InputError, Text
from webapp.web.identity import own_progress, own_seat
from webapp.web.json_io import json_response, read_body, to_json
from webapp.web.services import lane, pace_call, services
from webapp.web.staging import link_arguments

blueprint = Blueprint("drills", __name__)
calls = Blueprint("calls", __name__, url_prefix="/api/page/drills")
calls.before_request(pace_call)
blueprint.register_blueprint(calls)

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
    options: DrillOptions = DrillOptions()
    cells: str = ""
    table: str = ""
    rounds: Annotated[tuple[Annotated[int, Meta(ge=1, lt=2**31)], ...], Meta(max_length=MOST_ROUNDS)] = ()
    chosen: tuple[str, ...] = ()
    """The rules and options that the learner has just changed. Nothing else is remembered."""

    def checked(self) -> DrillSetup:
        setup = DrillSetup(read_rules(self.rules), self.options, self.cells, self.table, self.rounds)
        return replace(setup, cells=",".join(cell.key for cell in setup.chosen_cells))


class _StartBody(Struct, forbid_unknown_fields=True):
    id: str


class _AnswerBody(Struct, forbid_unknown_fields=True):
    id: str
    answer: Annotated[str, Meta(max_length=100)]


@blueprint.get("/drills")
def page() -> str:
    arguments, store = link_arguments(), own_progress()
    cells, table, name, system = (
        arguments.pop(key, "").strip() for key in ("cells", "table", "drill", "system")
    )
    drill = drill_named(name.lower() or "strategy") if name or cells or table else None
    if (cells or table) and drill is not DRILLS["strategy"]:
        raise InputError("bad_link", Text("Only the strategy drill takes cells."))
    remembered = remembered_setup(store)
    # A link to cells names only its unusual rules, so it must not inherit the remembered ones.
    rules = read_rules_text(arguments) if arguments or cells else remembered.value.rules
    options = remembered.value.options
    if system:
        options = replace(options, system=read_system(system))
    setup = _SetupBody(asdict(rules), options, cells, table).checked()
    if table:
        setup = replace(setup, rounds=tuple(_own_mistakes(table).latest_rounds(setup.chosen_cells)))
    unread = [
        each.name for each in ([drill] if drill else DRILLS.values()) if record_of(store, each).is_stand_in
    ]
    return render_drill(
        drill,
        setup,
        unread_records=dict.fromkeys(unread, _UNREAD_RECORD),
        unread_setup=_UNREAD_SETUP if remembered.is_stand_in else None,
    )


def render_drill(drill: Drill[Any] | None, setup: DrillSetup, **context: object) -> str:
    """Without a drill, the menu."""
    return render_template(
        "drills/drill.html" if drill else "drills/menu.html",
        drill=drill,
        controls=drill and to_json(drill.controls(setup)).decode(),
        drills=DRILLS,
        setup=to_builtins(setup),
        usual_rules=asdict(DEFAULT_RULES),
        **context,
    )


@calls.post("/progress")
def overview() -> Response:
    return json_response(_practice().overview(read_body(_SetupBody).checked()))


@calls.post("/<name>/question")
def question(name: str) -> Response:
    drill, body = drill_named(name), read_body(_SetupBody)
    setup = body.checked()
    if body.chosen:
        remember_choices(own_progress(), setup, body.chosen)
    return json_response(_practice().ask(drill, setup))


def add_answering(to: Blueprint, prefix: str, opened: Callable[..., tuple[Practice, Drill[Any]]]) -> None:
    """The calls that an assigned drill has too. `opened` is given the variables of the address."""

    @to.post(f"{prefix}/start")
    def start(**address: str) -> Response:
        practice, drill = opened(**address)
        return json_response(practice.start(drill, read_body(_StartBody).id))

    @to.post(f"{prefix}/answer")
    def answer(**address: str) -> Response:
        (practice, drill), body = opened(**address), read_body(_AnswerBody)
        return json_response(practice.answer(drill, body.id, body.answer))


add_answering(calls, "/<name>", lambda name: (_practice(), drill_named(name)))


def _practice() -> Practice:
    return Practice(
        own_progress(),
        lane().odds,
        lambda setup: _own_mistakes(setup.table).in_rounds(setup.rounds, setup.chosen_cells),
    )


def _own_mistakes(table_id: str) -> Mistakes:
    """Raises RequestError for a table that is not the asker's."""
    lobby, (_record, seat) = services().lobby, own_seat(table_id)
    lobby.indexer.catch_up(table_id, patience=None)
    return Mistakes(lobby.store, lobby.indexer.index_of(table_id), seat)
