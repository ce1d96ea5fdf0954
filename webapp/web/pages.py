"""The pages."""

from contextlib import suppress
from dataclasses import asdict

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.engine.cards import RANKS, SUITS
from webapp.engine.rules import DEFAULT_RULES, read_rules_text
from webapp.live.lobby import NewTable
from webapp.odds.indices import INSURANCE_INDEX, index_plays, offers_indices
from webapp.odds.model import value_name
from webapp.store.database import ConflictError
from webapp.web import limits
from webapp.web.addresses import is_local_only, origins, shareable
from webapp.web.friends import way_back_to_friends
from webapp.web.identity import asking_owner, browser_owner, give_cookie, own_seat
from webapp.web.json_io import json_response, read_body
from webapp.web.odds_api import RulesBody
from webapp.web.services import limit_rate, services
from webapp.web.staging import BROWSER_SETTINGS, link_arguments, table_from_link

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    # A link with rules gets a table of its own, since the rules of the visitor's game are theirs to choose.
    if link_arguments():
        return play()
    owner, lobby = browser_owner(), services().lobby
    if lobby.store.home_of(owner) is None:
        limit_rate(limits.NEW_TABLES)
        # Another tab may be opening the same game at this moment.
        with suppress(ConflictError):
            lobby.open_table(NewTable(settings=BROWSER_SETTINGS), owner, home=True)
    way_back = way_back_to_friends(owner)
    return render_template(
        "table.html",
        table_id=lobby.store.home_of(owner),
        way_back=way_back if way_back and way_back.is_recent else None,
    )


@blueprint.get("/play")
def play() -> ResponseReturnValue:
    wanted = table_from_link(link_arguments())
    limit_rate(limits.NEW_TABLES)
    table_id = services().lobby.open_table(wanted, browser_owner())
    return redirect(url_for(".table", table_id=table_id), 303)


@blueprint.get("/table/<table_id>")
def table(table_id: str) -> ResponseReturnValue:
    lobby = services().lobby
    if (
        (found := lobby.store.find(table_id))
        and lobby.store.seat_of(table_id, asking_owner()) is None
        and lobby.running(found).shared
    ):
        return redirect(url_for("friends.invitation", table_id=table_id), 303)
    record, _seat = own_seat(table_id)
    # Loading it here turns a damaged log into an error page, not a socket that never opens.
    lobby.running(record)
    link = shareable(url_for("friends.invitation", table_id=table_id))
    return render_template(
        "table.html",
        table_id=table_id,
        invitation=link,
        origins=origins(),
        only_this_machine=is_local_only(link),
    )


@blueprint.get("/hand")
def hand() -> str:
    # The page's calls are limited by cookie, and without one by address.
    give_cookie()
    return render_template("hand.html", ranks=RANKS, suits=SUITS)


@blueprint.get("/strategy")
def strategy() -> str:
    # The page's calls are limited by cookie, and without one by address.
    give_cookie()
    rules = read_rules_text(link_arguments())
    return render_template("strategy.html", rules=asdict(rules), usual_rules=asdict(DEFAULT_RULES))


@blueprint.post("/api/page/indices")
def indices() -> Response:
    rules = read_body(RulesBody).house_rules()
    insurance = INSURANCE_INDEX if offers_indices(rules) else None
    plays = [asdict(play) | {"up": value_name(play.up)} for play in index_plays(rules)]
    return json_response({"insurance": insurance, "plays": plays})


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    services().lobby.store.database.check()
    return {"status": "ok"}
