"""The questions that the simulator takes, and the one place that checks them. Money is in betting units."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Literal, cast, get_args

from msgspec import Struct

from webapp.engine.count import SystemName, read_system
from webapp.engine.field_errors import whole_number
from webapp.engine.rules import DEFAULT_RULES, Rules, read_rules
from webapp.engine.table import MAX_SEATS
from webapp.odds.generated_indices import GeneratedList
from webapp.odds.indices import IndexList, list_name
from webapp.odds.published_indices import list_to_name, published_list
from webapp.odds.ramps import FLAT, FURTHEST_COUNT, Ramp, read_ramp
from webapp.sim.labels import bad_field
from webapp.text import InputError, Numeral, Text

Strategy = Literal["basic", "soft-as-hard", "copy-dealer"]
Betting = Literal["ramp", "martingale"]

COUNTS = range(-FURTHEST_COUNT, FURTHEST_COUNT + 1)
"""The ends take in every count beyond them."""
USUAL_ROUNDS = 10_000_000
USUAL_BANKROLL = 1000
FEWEST_ROUNDS = 1000
MOST_SERVED_ROUNDS = 1_000_000_000
MOST_PLAYERS = 5000
MOST_TRIP_ROUNDS = 1_000_000
MOST_BANKROLL = 1_000_000
MOST_SEED = 2**53 - 1
"""The last integer that JavaScript holds exactly."""


@dataclass(frozen=True, slots=True)
class Setup:
    """A table and its player. Build it with `read_setup` from anything that comes from outside."""

    rules: Rules = DEFAULT_RULES
    seats: int = 1
    """The player has the last seat. The others play basic strategy, and only their cards matter."""
    strategy: Strategy = "basic"
    system: SystemName = "hi-lo"
    ramp: Ramp = FLAT
    """On the floored true count, or on the running count if the system is unbalanced."""
    sit_out_below: int | None = None
    indices: IndexList | bool = False
    """A list to follow, or True for the one in force. Without index plays the player never insures."""

    @property
    def index_list(self) -> IndexList | None:
        """Not to be asked while it `awaits_list`."""
        if isinstance(self.indices, IndexList):
            return self.indices
        assert not self.awaits_list
        return published_list(self.rules, self.system) if self.indices else None

    @property
    def awaits_list(self) -> bool:
        """Whether its list has to be generated. `with_list` then makes it ready to be played."""
        return self.indices is True and not published_list(self.rules, self.system)

    @property
    def list_name(self) -> Text | None:
        """It needs no list to be made."""
        indices = list_to_name(self.rules, self.system) if self.awaits_list else self.index_list
        return list_name(indices) if indices else None

    def with_list(self, generated: Callable[[Rules, SystemName], GeneratedList]) -> "Setup":
        if not self.awaits_list:
            return self
        return replace(self, indices=generated(self.rules, self.system).to_learn)

    def units(self, count: int) -> float:
        """The bet at this count. At 0 the hand is still dealt, as if to somebody else."""
        sits_out = self.sit_out_below is not None and count < self.sit_out_below
        return 0.0 if sits_out else self.ramp.units(count)

    @property
    def bets(self) -> set[float]:
        return {self.units(count) for count in COUNTS} - {0.0}


@dataclass(frozen=True, slots=True)
class Run:
    """Round after round, by a player who never runs out of chips."""

    setup: Setup
    rounds: int
    seed: int
    bankroll: int = USUAL_BANKROLL
    """Only for the risk of ruin and the Kelly ramp."""


@dataclass(frozen=True, slots=True)
class Trips:
    """Many players, each with a bankroll and a table of their own, who play until they finish or go broke."""

    setup: Setup
    rounds: int
    """For each player."""
    seed: int
    bankroll: int
    players: int
    betting: Betting = "ramp"
    """Martingale's unit is the table's minimum. It doubles after a loss, as far as the table's maximum."""


class SetupForm(Struct, forbid_unknown_fields=True):
    """A set-up as it arrives."""

    rules: dict[str, Any] | None = None
    seats: int = 1
    strategy: str = "basic"
    system: str = "hi-lo"
    ramp: str | None = None
    sit_out_below: int | None = None
    indices: bool = False


def read_setup(form: SetupForm) -> Setup:
    """Raises InputError, as do the other readers."""
    _check_range("seats", form.seats, 1, MAX_SEATS)
    if form.sit_out_below is not None:
        _check_range("sit_out_below", form.sit_out_below, COUNTS[0], COUNTS[-1])
    setup = Setup(
        read_rules(form.rules or {}),
        form.seats,
        cast(Strategy, _chosen("strategy", form.strategy, get_args(Strategy))),
        read_system(form.system, "bad_simulation"),
        FLAT if form.ramp is None else read_ramp(form.ramp),
        form.sit_out_below,
        form.indices,
    )
    _check_bets(setup)
    if setup.indices and setup.strategy != "basic":
        problem = Text("Index plays are departures from basic strategy, so they need that strategy.")
        raise InputError("bad_simulation", problem)
    return setup


def read_run(
    setup: Setup,
    rounds: int,
    seed: int | None = None,
    bankroll: int = USUAL_BANKROLL,
    most_rounds: int = MOST_SERVED_ROUNDS,
) -> Run:
    """Without a seed, it picks one."""
    _check_range("rounds", rounds, FEWEST_ROUNDS, most_rounds)
    _check_range("bankroll", bankroll, 1, MOST_BANKROLL)
    return Run(setup, rounds, _seed(seed), bankroll)


def read_trips(
    setup: Setup, rounds: int, seed: int | None, bankroll: int, players: int, betting: Betting = "ramp"
) -> Trips:
    _check_range("players", players, 2, MOST_PLAYERS)
    _check_range("rounds", rounds, 1, min(MOST_TRIP_ROUNDS, MOST_SERVED_ROUNDS // players))
    _check_range("bankroll", bankroll, 1, MOST_BANKROLL)
    if betting == "martingale" and any(setup.units(count) != 1 for count in COUNTS):
        problem = Text("Martingale sizes its own bets, so it takes no ramp and never sits out.")
        raise InputError("bad_simulation", problem)
    if bankroll < min(setup.bets):
        raise InputError("bad_simulation", Text("That bankroll does not cover the smallest bet."))
    return Trips(setup, rounds, _seed(seed), bankroll, players, betting)


def _check_bets(setup: Setup) -> None:
    bets, rules = setup.bets, setup.rules
    if not bets:
        raise InputError("bad_ramp", Text("That player sits out at every count at which the ramp bets."))
    if round(max(bets) / min(bets), 9) > round(rules.max_bet / rules.min_bet, 9):
        problem = Text(
            "That ramp is wider than the table's limits: the top bet may be %(times)s times the lowest."
        )
        raise InputError("bad_ramp", problem.filled(times=Numeral(f"{rules.max_bet / rules.min_bet:,.10g}")))


def _seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(1_000_000_000)
    _check_range("seed", seed, 0, MOST_SEED)
    return seed


def _check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise bad_field(name, whole_number(low, high), value)


def _chosen(name: str, typed: str, choices: Collection[str]) -> str:
    if (choice := typed.strip().lower()) not in choices:
        raise bad_field(name, Text("one of %(choices)s", choices=", ".join(choices)), typed)
    return choice
