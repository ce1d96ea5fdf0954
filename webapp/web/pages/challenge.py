"""The one-shoe challenge's pages and routes."""

import re
import string
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Annotated
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from webapp.challenge.challenger import Challenger, Invitation
from webapp.challenge.game import Game, read_game
from webapp.challenge.levels import LEVELS, LevelNumber, level_in
from webapp.challenge.next_practice import next_practice
from webapp.challenge.scorecard import Scorecard
from webapp.challenge.shoe_try import Score
from webapp.challenge.shoes import Shoes
from webapp.coach.words import PLAYS
from webapp.engine.chips import CHIP
from webapp.engine.legal import Action
from webapp.odds.indices import list_name
from webapp.text import InputError, Text
from webapp.text.numbers import number
from webapp.web import limits
from webapp.web.addresses import is_local_only, origins
from webapp.web.errors import RequestError
from webapp.web.identity import own_progress
from webapp.web.json_io import json_response, read_body
from webapp.web.pages.entry import NextPage
from webapp.web.services import database, lane, limit_rate, pace_call
from webapp.web.staging import link_arguments

blueprint = Blueprint("challenge", __name__)
calls = Blueprint("calls", __name__, url_prefix="/api/page/challenge")
calls.before_request(pace_call)
blueprint.register_blueprint(calls)

_SCORE = re.compile(r"([0-9]{1,3})of([1-9][0-9]{0,2})")
_AFTER_A_LINK = string.punctuation.replace("%", "") + string.whitespace + "…“”’«»"
"""A chat program may take the end of the sentence for part of the link. None of its values ends so."""


class _GameBody(Struct, forbid_unknown_fields=True):
    game: dict[str, str] = {}
    """As in a link."""


class _StartBody(_GameBody, kw_only=True):
    level: LevelNumber
    shoe: str = ""
    score: str = ""
    giving_up: str = ""


class _TryBody(Struct, forbid_unknown_fields=True):
    id: str
    turn: int = 0


class _PlayBody(_TryBody, kw_only=True):
    action: Action
    stake: int = 0


class _CountBody(_TryBody, kw_only=True):
    answer: Annotated[str, Meta(max_length=100)]


@blueprint.context_processor
def for_templates() -> dict[str, object]:
    return {
        "levels": LEVELS,
        "chip": CHIP,
        "number": number,
        "level_in": level_in,
        "list_name": list_name,
        "asdict": asdict,
    }


@blueprint.get("/challenge")
def page() -> str:
    """It starts nothing, since chat programs open a link to show a preview of it."""
    challenger, invitation = _challenger(), None
    given = {name: value.rstrip(_AFTER_A_LINK) for name, value in link_arguments().items()}
    link = {name: given.pop(name) for name in ("shoe", "level", "score") if name in given}
    game = read_game(given)
    named = {str(level): level for level in LEVELS}
    if link:
        if (level := named.get(link.get("level", "").strip())) is None:
            raise InputError("bad_link", Text("This link names no level. Ask for it again."))
        invitation = _invitation(link.get("shoe", ""), level, link.get("score", ""))
    challenger.settle()
    record, under_way = challenger.record(), challenger.under_way()
    return render_template(
        "challenge/start.html",
        game=game,
        primers=_primers(game),
        record=record.value,
        is_unread=record.is_stand_in or challenger.latest().is_stand_in,
        under_way=under_way,
        rounds=under_way and under_way.table().rounds_finished,
        invitation=invitation,
        own_card=invitation
        and record.value.scored(invitation.shoe, invitation.level, invitation.score, game),
        is_repeat=invitation and challenger.has_seen(invitation.shoe),
    )


@blueprint.get("/challenge/shoe")
def table() -> ResponseReturnValue:
    if not (shoe_try := _challenger().latest().value).opening:
        return redirect(url_for(".page"), 303)
    return render_template(
        "challenge/shoe.html",
        shoe_try_id=shoe_try.id,
        level=level_in(shoe_try.game, shoe_try.level),
        is_repeat=shoe_try.is_repeat,
    )


@blueprint.get("/challenge/scorecards/<try_id>")
def scorecard(try_id: str) -> str:
    challenger = _challenger()
    challenger.settle()
    record = challenger.record().value
    if not (card := record.scorecard(try_id)):
        problem = Text("This browser has no such scorecard. To share a shoe, send the link on its scorecard.")
        raise RequestError(404, "no_such_scorecard", problem)
    offered = origins()
    # A second try's score is not passed on, since it may come from knowing the cards.
    score = None if card.is_repeat else f"{card.score.right}of{card.score.asked}"
    # The game comes first, so that a link which is cut short is refused and deals no other game.
    query = card.game.link | {"shoe": card.shoe, "level": card.level, "score": score}
    link = offered[0].url + _address(url_for(".page"), query)
    return render_scorecard(
        card,
        under_way=challenger.under_way(),
        record=record,
        link=link,
        origins=offered,
        only_this_machine=is_local_only(link),
    )


def render_scorecard(card: Scorecard, **context: object) -> str:
    practice = next_practice(card)
    return render_template(
        "challenge/scorecard.html",
        card=card,
        practice=practice,
        drill=_drill(card.game, practice.drill, practice.cells)
        if practice
        else _drill(card.game, "running-count"),
        plays=PLAYS,
        **context,
    )


@calls.post("/game")
def choose_game() -> Response:
    """Only the address holds the choice. Asking first lets the form say what is wrong with it."""
    return json_response(
        NextPage(_address(url_for("challenge.page"), read_game(read_body(_GameBody).game).link))
    )


@calls.post("/start")
def start() -> Response:
    body = read_body(_StartBody)
    limit_rate(limits.NEW_TABLES)
    invitation = _invitation(body.shoe, body.level, body.score) if body.shoe else None
    _challenger().start(body.level, invitation, body.giving_up, read_game(body.game))
    return json_response(NextPage(url_for("challenge.table")))


@calls.post("/give-up")
def give_up() -> Response:
    challenger = _challenger()
    challenger.give_up(read_body(_TryBody).id)
    return json_response(NextPage(_address(url_for("challenge.page"), challenger.latest().value.game.link)))


def add_moves(to: Blueprint, challenger_at: Callable[..., Challenger]) -> None:
    """The calls that an assigned shoe has too. `challenger_at` is given the variables of the address."""

    @to.post("/look")
    def look(**address: str) -> Response:
        return json_response(challenger_at(**address).look(read_body(_TryBody).id))

    @to.post("/play")
    def play(**address: str) -> Response:
        challenger, body = challenger_at(**address), read_body(_PlayBody)
        return json_response(challenger.play(body.id, body.turn, body.action, body.stake))

    @to.post("/count")
    def count(**address: str) -> Response:
        challenger, body = challenger_at(**address), read_body(_CountBody)
        return json_response(challenger.count(body.id, body.turn, body.answer))

    @to.post("/review")
    def review(**address: str) -> Response:
        challenger, body = challenger_at(**address), read_body(_TryBody)
        return json_response(challenger.review(body.id, body.turn))


def _challenger() -> Challenger:
    return Challenger(own_progress(), lane().odds)


add_moves(calls, _challenger)


def _primers(game: Game) -> dict[LevelNumber, str]:
    """The page that teaches what is new in each level. The lesson on counting teaches Hi-Lo alone."""
    return {
        1: _address("/strategy", Game(game.rules).link),
        2: "/learn/counting" if game.system == "hi-lo" else _drill(game, "running-count"),
        3: _drill(game, "index-plays"),
    }


def _drill(game: Game, drill: str, cells: str = "") -> str:
    """Naming a rule and the system keeps the drill from using those that the player last chose there."""
    named = {"decks": game.rules.decks, "system": game.system}
    return _address("/drills", {"drill": drill, "cells": cells or None} | named | game.link)


def _address(path: str, query: Mapping[str, object]) -> str:
    given = urlencode({name: value for name, value in query.items() if value is not None}, safe=":,")
    return f"{path}?{given}" if given else path


def _invitation(shoe: str, level: LevelNumber, score: str) -> Invitation:
    """A score that makes no sense is left out, since the shoe can be played without it."""
    parts = _SCORE.fullmatch(score.strip())
    told = Score(int(parts[1]), int(parts[2])) if parts and int(parts[1]) <= int(parts[2]) else None
    return Invitation(Shoes.of(database()).read_code(shoe), level, told)
