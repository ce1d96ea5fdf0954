"""The lab's pages."""

from dataclasses import asdict

from flask import Blueprint, render_template

from webapp.engine.table import MAX_SEATS
from webapp.lab.comparison import COMPARISON, SIDES, runs_of
from webapp.lab.ramp import RAMP, search_of
from webapp.lab.studies import EXPERIMENTS, read_study
from webapp.odds.ramps import MOST_UNITS
from webapp.sim.model import COUNTS, MOST_BANKROLL
from webapp.sim.search import MOST_ROUNDS_PER_HOUR
from webapp.text.numbers import number
from webapp.web.identity import give_cookie
from webapp.web.services import pace_call
from webapp.web.staging import link_arguments

blueprint = Blueprint("lab", __name__)
blueprint.before_request(pace_call)


@blueprint.get("/lab")
def page() -> str:
    # Limits and places in the queue are counted by cookie.
    give_cookie()
    if not (arguments := link_arguments()):
        return render_template("lab/index.html", experiments=EXPERIMENTS)
    study = read_study(arguments)
    runs = dict(zip(SIDES, runs_of(study), strict=True)) if study.experiment is COMPARISON else {}
    return render_template(
        "lab/experiment.html",
        experiments=EXPERIMENTS,
        study=study,
        sides=SIDES,
        runs=runs,
        search=search_of(study) if study.experiment is RAMP else None,
        most_spread=MOST_UNITS,
        most_rounds_per_hour=MOST_ROUNDS_PER_HOUR,
        asdict=asdict,
        number=number,
        most_seats=MAX_SEATS,
        most_bankroll=MOST_BANKROLL,
        counts=COUNTS,
    )
