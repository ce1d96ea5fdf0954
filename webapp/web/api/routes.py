"""Gathers the API's routes under one prefix and one limit, beside the health check."""

from flask import Blueprint, request

from webapp.web import limits
from webapp.web.api import odds, simulations, tables
from webapp.web.services import database, limit_rate, pace_call

blueprint = Blueprint("api", __name__)
_v1 = Blueprint("v1", __name__, url_prefix="/api/v1")
for _part in odds, simulations, tables:
    _v1.register_blueprint(_part.blueprint)
blueprint.register_blueprint(_v1)


@_v1.before_request
def limit_calls() -> None:
    if request.endpoint == "api.v1.tables.open_table":
        limit_rate(limits.API_CALLS)
    else:
        pace_call()


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    database().check()
    return {"status": "ok"}
