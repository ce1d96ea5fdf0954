"""The JSON API for simulations."""

from dataclasses import replace
from typing import cast

from flask import Blueprint, Response

from webapp.jobs.worker import BusyError, WorkerError
from webapp.lab.ramp_figures import ramp_answer
from webapp.sim.answer import answer_of
from webapp.sim.model import USUAL_BANKROLL, USUAL_ROUNDS, Run, SetupForm, read_run, read_setup
from webapp.sim.report import RunReport
from webapp.sim.search import RampReport, SearchForm, read_search
from webapp.text import Text
from webapp.web.errors import RequestError
from webapp.web.json_io import json_response, read_body
from webapp.web.limits import MAX_SIMULATED_ROUNDS
from webapp.web.services import lane

blueprint = Blueprint("simulations", __name__)


class RunBody(SetupForm):
    rounds: int = USUAL_ROUNDS
    seed: int | None = None
    bankroll: int = USUAL_BANKROLL


@blueprint.post("/simulate")
def simulate() -> Response:
    body = read_body(RunBody)
    run = read_run(read_setup(body), body.rounds, body.seed, body.bankroll, MAX_SIMULATED_ROUNDS)
    return json_response(answer_of(run.setup, _report(run)))


@blueprint.post("/ramp")
def ramp() -> Response:
    search = read_search(read_body(SearchForm), MAX_SIMULATED_ROUNDS)
    return json_response(ramp_answer(search.setup, cast(RampReport, _report(search))))


def _report(run: Run) -> RunReport:
    try:
        # From the caller's own lane, since programs share the lab with people.
        run = replace(run, setup=run.setup.with_list(lane().odds.indices.generated))
        return lane().lab.report_without_queueing(run)
    except BusyError as error:
        problem = Text("Too many simulations are running. Try again in a moment.")
        raise RequestError(429, "busy", problem) from error
    except WorkerError as error:
        raise RequestError(503, "simulation_failed", Text("The simulation failed. Try again.")) from error
