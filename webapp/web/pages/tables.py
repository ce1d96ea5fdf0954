"""The pages of tables: the browser's own, a new one from a link, and any other."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.live.friends import way_back
from webapp.live.lobby import NewTable
from webapp.web import limits
from webapp.web.addresses import is_local_only, origins
from webapp.web.identity import asking_owner, browser_owner, own_seat
from webapp.web.services import limit_rate, services
from webapp.web.staging import BROWSER_SETTINGS, link_arguments, table_from_link

blueprint = Blueprint("tables", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    # A link with rules gets a table of its own, since the rules of the visitor's game are theirs to choose.
    if link_arguments():
        return play()
    owner, lobby = browser_owner(), services().lobby
    if (table_id := lobby.store.home_of(owner)) is None:
        limit_rate(limits.NEW_TABLES)
        table_id = lobby.open_home(NewTable(settings=BROWSER_SETTINGS), owner)
    back = way_back(lobby.store, owner)
    return render_template(
        "table.html", table_id=table_id, way_back=back if back and back.is_recent else None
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
    if lobby.store.seat_of(table_id, asking_owner()) is None and lobby.shared_table(table_id):
        return redirect(url_for("friends.invitation", table_id=table_id), 303)
    record, _seat = own_seat(table_id)
    # Loading it here turns a damaged log into an error page, not a socket that never opens.
    lobby.running(record)
    offered = origins()
    link = offered[0].url + url_for("friends.invitation", table_id=table_id)
    return render_template(
        "table.html",
        table_id=table_id,
        invitation=link,
        origins=offered,
        only_this_machine=is_local_only(link),
    )
