"""What a player does with each hand, asked of the chart and the index plays."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.engine.cards import TEN
from webapp.engine.dealer import must_draw
from webapp.odds.indices import ByCount, by_count
from webapp.odds.lookup import basic_action
from webapp.odds.model import VALUES, Action, Chart, hand_value, is_pair, legal_actions
from webapp.sim.hands import EXAMPLES, WORTH, Cards
from webapp.sim.model import Setup

_COSTLY = ("double", "split")


@dataclass(frozen=True, slots=True)
class Fork:
    """A play that depends on the count."""

    index: int
    below: "Play"
    above: "Play"


Play = Action | Fork
Player = Callable[[int, int, bool], list[Play]]
"""From a hand, the seat's number of hands and whether it can match its bet, the play for each upcard."""


def player_of(setup: Setup, chart: Chart) -> Player:
    # Like hands share an answer, which shortens the start of a run.
    answers: dict[object, list[Play]] = {}

    def plays(hand: int, hands: int, can_match: bool) -> list[Play]:
        cards = EXAMPLES[hand]

        def legal(up: int) -> tuple[Action, ...]:
            allowed = legal_actions(setup.rules, cards, up, hands)
            return tuple(action for action in allowed if can_match or action not in _COSTLY)

        # No upcard allows more than a ten, and what another takes away is the same for every hand.
        if (key := (WORTH[hand], is_pair(cards), legal(TEN))) not in answers:
            answers[key] = [_play(setup, chart, cards, up, legal(up)) for up in VALUES]
        return answers[key]

    return plays


def _play(setup: Setup, chart: Chart, cards: Cards, up: int, legal: tuple[Action, ...]) -> Play:
    if legal == ("stand",):
        return "stand"
    if setup.strategy == "copy-dealer":
        return "hit" if "hit" in legal and must_draw(hand_value(cards), setup.rules) else "stand"
    if setup.index_list:
        return _forks(by_count(chart, setup.index_list, cards, up, legal))
    basic = basic_action(chart, cards, up, legal)
    if setup.strategy == "soft-as-hard" and basic != "split" and (value := hand_value(cards)).soft:
        return basic_action(chart, (TEN, value.total - TEN), up, set(legal) - {"split"})
    return basic


def _forks(plays: ByCount) -> Play:
    play: Play = plays.lowest
    for index, above in plays.changes:
        play = Fork(index, play, above)
    return play
