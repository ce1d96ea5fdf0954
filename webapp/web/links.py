"""Takes links as people type them, and as mail and chat programs pass them on."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, quote, urlencode

from flask import current_app, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from webapp.engine.rules import RULE_TYPES
from webapp.lab.studies import EXPERIMENTS
from webapp.text import InputError, Text, quoted
from webapp.web.near_misses import meant_by

_RULES = ("rules", *RULE_TYPES)
_STAGING = ("stack", "seed")
PRACTICE = ("system", "indices", "ramp", "unit", "chips", "bots")
_LAB = (
    *("experiment", "seed", "rounds", "players"),
    *(name for experiment in EXPERIMENTS.values() for name in experiment.choices),
)
_NAMES: Mapping[str, tuple[str, ...]] = {
    "/": (*_RULES, *_STAGING),
    "/play": (*_RULES, *_STAGING, *PRACTICE),
    "/strategy": (*_RULES, "indices", "system"),
    "/friends": _RULES,
    "/challenge": (*_RULES, "system", "shoe", "level", "score"),
    "/drills": (*_RULES, "drill", "cells", "table", "system"),
    "/class": (*_RULES, "deleted"),
    "/class/moving": ("key", "own"),
    "/class/<room_id>": ("key",),
    "/classes/<class_id>": ("key",),
    "/classes/<class_id>/assign": ("lesson",),
    "/join": ("code",),
    "/classes/<class_id>/students": ("added",),
    "/classes/<class_id>/students/<member_id>/manage": ("done",),
    "/classes/<class_id>/slips": ("student",),
    "/hand": ("cards", "decks"),
    "/history": ("before", "mistakes"),
    "/history/<table_id>": ("before", "mistakes"),
    "/history/<table_id>/rounds/<int:number>": ("mistakes",),
    "/history/<table_id>/rounds.csv": ("decimal",),
    "/learn/<slug>": ("step",),
    "/work/<try_id>/lesson": ("step",),
    "/lessons/<key>/try": ("step", "phones"),
    "/lab": _LAB,
    "/api/page/lab/socket": _LAB,
}
"""What each route or its script reads from the query. Every page takes `lang` too."""

_MOST_NAMES_COMPARED = 60
_NOT_PAGES = ("/api/", "/static/")
_END_OF_A_SENTENCE = " .,;:!)>/"
# HTML's &amp; left in a link, or a second "?" from a program that did not see the first.
_BAD_SEPARATOR = re.compile(r"&(?:amp(?:;|%3B))+|\?(?=[\w-]+=)", re.IGNORECASE)


def mend_link() -> ResponseReturnValue | None:
    """Leads to a page's proper address, since its scripts and its menu read the address too."""
    if request.method not in ("GET", "HEAD") or request.blueprint == "loopback":
        return None
    if not (page := page_at(current_app.url_map, request.path)):
        return None
    route, path = page
    pairs = own_pairs(route.rule)
    if path == request.path and not _BAD_SEPARATOR.search(_query()):
        return None
    return redirect(quote(path) + (f"?{urlencode(pairs)}" if pairs else ""), 308)


def own_pairs(route: str) -> list[tuple[str, str]]:
    """The query without what others have added. Raises InputError for a name that was meant for us."""
    names = (*_NAMES.get(route, ()), "lang")
    pairs = _pairs(_query())
    # Comparing is slow, and a link may hold thousands of names.
    for name in [name for name, _ in pairs if name not in names][:_MOST_NAMES_COMPARED]:
        if meant := meant_by(name, names):
            problem = Text("This page takes no %(name)s. Did you mean %(meant)s?", meant=meant)
            raise InputError("bad_link", problem.filled(name=quoted(name)))
        if name in _STAGING and RULE_TYPES.keys() <= set(names):
            raise InputError("bad_link", Text("Only a link to /play takes %(name)s.", name=quoted(name)))
    return [(name, value) for name, value in pairs if name in names]


def stages_a_table(query: str) -> bool:
    return any(name in _NAMES["/"] for name, _ in _pairs(query))


def page_at(routes: Map, path: str) -> tuple[Rule, str] | None:
    """The route that the path means, and the path as that route spells it. Ids keep their case."""
    typed = ["", *filter(None, path.rstrip(_END_OF_A_SENTENCE).split("/"))]
    lowered = "/".join(typed).lower() or "/"
    if lowered.startswith(_NOT_PAGES):
        return None
    try:
        rule, _ = routes.bind("").match(lowered, "GET", return_rule=True)
    except HTTPException:
        return None
    parts = (
        part if pattern.startswith("<") and pattern != "<slug>" else part.lower()
        for pattern, part in zip(rule.rule.split("/"), typed, strict=False)
    )
    return rule, "/".join(parts) or "/"


def _query() -> str:
    return request.query_string.decode(errors="replace")


def _pairs(query: str) -> list[tuple[str, str]]:
    return parse_qsl(_BAD_SEPARATOR.sub("&", query), keep_blank_values=True)
