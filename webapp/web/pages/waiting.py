"""Tells a page that is waiting how far the server has come: with its warm-up, or with a list of indices."""

from flask import Blueprint

from webapp.web.api.odds import IndicesBody
from webapp.web.json_io import read_body
from webapp.web.services import lane, pace_call, services

blueprint = Blueprint("waiting", __name__)


@blueprint.get("/api/page/waiting")
def reason() -> dict[str, bool]:
    return {"warming_up": services().warm_up.is_under_way}


@blueprint.post("/api/page/indices/progress")
def index_list() -> dict[str, float]:
    """Of the generated list, even where a published one applies. It is made while the page keeps asking."""
    pace_call()
    return {"progress": lane().odds.indices.progress(*read_body(IndicesBody).game())}
