"""Runs the simulator in the test's own process."""

from collections import deque

from tests.support.coaching import LocalLists
from webapp.sim.fan import TripTally, chunks_of_players, fan_of
from webapp.sim.model import SetupForm, read_run, read_setup, read_trips
from webapp.sim.play import play_trips
from webapp.sim.report import report_of
from webapp.sim.threads import tallies


def setup_of(**form):
    return read_setup(SetupForm(**form)).with_list(LocalLists.generated)


def run_of(rounds, seed=1, **form):
    return read_run(setup_of(**form), rounds, seed)


def trips_of(rounds, bankroll, players, betting="ramp", seed=1, **form):
    return read_trips(setup_of(**form), rounds, seed, bankroll, players, betting)


def tally_of(run, workers=2):
    return deque(tallies(run, workers), maxlen=1)[0]


def simulated(run):
    return report_of(run, tally_of(run))


def travelled(trips):
    return fan_of(trips, sum((play_trips(trips, chunk) for chunk in chunks_of_players(trips)), TripTally()))
