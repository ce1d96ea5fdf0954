"""The address and the QR code for joining a room or a class, on the network that its teacher has chosen."""

from functools import lru_cache

import segno
from flask import url_for
from msgspec import Struct

from webapp.store.rooms import RoomRecord
from webapp.store.school.classes import ClassRecord
from webapp.text import InputError, Text
from webapp.web.addresses import is_local_only, origins
from webapp.web.services import services


class WayIn(Struct):
    origin: str
    origins: list[tuple[str, str]]
    """All that can be chosen, each with its label."""
    address: str
    """For typing."""
    qr: str
    local_only: bool


def way_in(record: RoomRecord | ClassRecord) -> WayIn:
    origin = origin_of(record)
    return WayIn(
        origin,
        [(each.url, each.label) for each in origins()],
        origin.removeprefix("http://") + url_for("joining.form"),
        _kept_qr_code(origin + join_path(record)),
        is_local_only(origin),
    )


def origin_of(record: RoomRecord | ClassRecord) -> str:
    """The teacher's choice while the machine is on that network, and otherwise the likeliest."""
    offered, chosen = [each.url for each in origins()], services().rooms.chosen_origins.get(record.id, "")
    return chosen if chosen in offered else offered[0]


def choose_origin(record: RoomRecord | ClassRecord, origin: str) -> None:
    if all(each.url != origin for each in origins()):
        raise InputError("no_such_network", Text("This computer is no longer on that network."))
    services().rooms.chosen_origins[record.id] = origin


def join_path(record: RoomRecord | ClassRecord) -> str:
    return url_for("joining.form", code=record.code)


def qr_code(link: str) -> str:
    return str(
        segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass=None)
    )


@lru_cache(maxsize=256)
def _kept_qr_code(link: str) -> str:
    """Every console and projector asks again every few seconds. Only for links that hold no secret."""
    return qr_code(link)
