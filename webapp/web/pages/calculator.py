"""The page that totals a hand. It calls the API."""

from flask import Blueprint, render_template

from webapp.engine.cards import RANKS, SUITS
from webapp.web.identity import give_cookie

blueprint = Blueprint("calculator", __name__)


@blueprint.get("/hand")
def page() -> str:
    # The page's calls are limited by cookie, and without one by address.
    give_cookie()
    return render_template("hand.html", ranks=RANKS, suits=SUITS)
