"""Exercises on expected value, and why the house wins, by name."""

from webapp.exercises.model import Named
from webapp.exercises.named.house import doubling_up, expected_value, long_run
from webapp.exercises.named.house.own_results import OWN_RESULTS
from webapp.text import Text

EXERCISES = {
    "two-games": Named(Text("Which game is better?"), expected_value.two_games),
    "one-bet": Named(Text("Expected value"), expected_value.one_bet),
    "insurance": Named(
        Text("Is insurance worth it?"), expected_value.insurance, on_paper=expected_value.insurance_on_paper
    ),
    "break-even": Named(
        Text("A fair bet"), expected_value.break_even, on_paper=expected_value.break_even_on_paper
    ),
    "whole-game": Named(
        Text("The whole game"), expected_value.whole_game, on_paper=expected_value.whole_game_on_paper
    ),
    "still-ahead": Named(
        Text("Who is still ahead?"), long_run.still_ahead, long_run.SPANS, long_run.still_ahead_on_paper
    ),
    "own-results": OWN_RESULTS,
    "due": Named(Text("Is a win due?"), long_run.due, long_run.SITTINGS, long_run.due_on_paper),
    "doubling-bets": Named(
        Text("Doubling after a loss"), doubling_up.bets, on_paper=doubling_up.bets_on_paper
    ),
    "doubling-worth": Named(
        Text("What is the plan worth?"),
        doubling_up.worth,
        on_paper=doubling_up.worth_on_paper,
        gives_away=True,
    ),
    "doubling-players": Named(
        Text("The plan at the table"), doubling_up.players, (doubling_up.DOUBLERS, doubling_up.STEADY)
    ),
    "counters-edge": Named(Text("What about counting?"), long_run.counters_edge, (long_run.COUNTERS,)),
    "slow-edge": Named(
        Text("A slow edge"),
        long_run.slow_edge,
        (long_run.COUNTERS,),
        long_run.slow_edge_on_paper,
        gives_away=True,
    ),
}
