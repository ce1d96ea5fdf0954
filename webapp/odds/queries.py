"""The odds as they are asked for and given. The API and the command line share these, so they agree."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from webapp.engine.cards import ACE
from webapp.engine.count import SYSTEMS, SystemName
from webapp.engine.notation import no_cards, parse_values
from webapp.engine.rules import Rules
from webapp.odds.generated_indices import GeneratedList, rules_for_list
from webapp.odds.indices import Choice, IndexPlay
from webapp.odds.model import Action, ChartCell, DealerOutcomes, HandOdds, Position, value_name
from webapp.odds.positions import check_position, fresh_position, insurance_value
from webapp.text import InputError, Text


@dataclass(frozen=True, slots=True)
class OddsAnswer:
    ev: dict[Action, float]
    best: Action
    bust_chance: float
    dealer: DealerOutcomes
    insurance: float | None


@dataclass(frozen=True, slots=True)
class EdgeAnswer:
    player_ev: float


@dataclass(frozen=True, slots=True)
class ChartAnswer:
    cells: tuple[ChartCell, ...]


@dataclass(frozen=True, slots=True)
class IndexLine:
    hand: str
    up: str
    index: int
    action: Choice
    otherwise: Choice


@dataclass(frozen=True, slots=True)
class RankedLine(IndexLine):
    gain: float


@dataclass(frozen=True, slots=True)
class IndicesAnswer:
    indices: list[RankedLine]
    system: SystemName
    count: Literal["true", "running"]
    ramp: str
    reshuffle_below: float
    """The depth that it was made for, which for a machine is not the rules' own."""
    gain: float
    share_of_first_10: float
    share_of_first_20: float


def index_line(play: IndexPlay) -> IndexLine:
    return IndexLine(play.hand, value_name(play.up), play.index, play.action, play.otherwise)


def indices_answer(rules: Rules, generated: GeneratedList) -> IndicesAnswer:
    return IndicesAnswer(
        [RankedLine(**asdict(index_line(each.play)), gain=each.gain) for each in generated.ranked],
        generated.system,
        "true" if SYSTEMS[generated.system].balanced else "running",
        generated.ramp,
        rules_for_list(rules).reshuffle_below,
        generated.gain,
        generated.share_of_first(10),
        generated.share_of_first(20),
    )


def read_position(rules: Rules, player: str, up: str, unseen: Sequence[int] | None) -> Position:
    """Raises InputError unless the decision could come up at a table with these rules."""
    if not parse_values(player, rules.decks):
        raise no_cards()
    try:
        upcards = parse_values(up, rules.decks)
    except InputError as error:
        raise InputError(error.code, Text("In the upcard: %(problem)s", problem=error.text)) from error
    if len(upcards) != 1:
        raise InputError("bad_card", Text("Give the dealer exactly one upcard, such as 10H."))
    *held, upcard = parse_values(f"{player} {up}", rules.decks)
    if unseen is None:
        return fresh_position(rules, held, upcard)
    position = Position(tuple(held), upcard, tuple(unseen))
    check_position(rules, position)
    return position


def odds_answer(position: Position, odds: HandOdds) -> OddsAnswer:
    offered = position.up == ACE and len(position.player) == 2
    insurance = insurance_value(position.unseen) if offered else None
    return OddsAnswer(odds.ev, odds.best, odds.bust_chance, odds.dealer, insurance)
