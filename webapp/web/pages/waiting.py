"""Tells a page that has been waiting whether the server's warm-up is the reason."""

from flask import Blueprint

from webapp.web.services import services

blueprint = Blueprint("waiting", __name__)


@blueprint.get("/api/page/waiting")
def reason() -> dict[str, bool]:
    return {"warming_up": services().warm_up.is_under_way}
