"""A table's events. Each is stored as `[name, version, fields]`, and its tag here is "name/version"."""

from typing import Literal

from msgspec import Struct

from webapp.store.shapes.game import Cards, RulesV1


class TableOpenedV1(Struct, tag="table_opened/1"):
    rules: RulesV1
    staged: bool


class RulesChangedV1(Struct, tag="rules_changed/1"):
    rules: RulesV1


class SeatTakenV1(Struct, tag="seat_taken/1"):
    chips: int


class BotsSeatedV1(Struct, tag="bots_seated/1"):
    count: int
    chips: int


class TableSharedV1(Struct, tag="table_shared/1"):
    turn_seconds: int


class AwaySetV1(Struct, tag="away_set/1"):
    seat: int
    away: bool


class ReboughtV1(Struct, tag="rebought/1"):
    seat: int
    chips: int


class ShuffledV1(Struct, tag="shuffled/1"):
    order: Cards


class BetPlacedV1(Struct, tag="bet_placed/1"):
    seat: int
    stake: int


class BetPlacedV2(Struct, tag="bet_placed/2"):
    seat: int
    stakes: tuple[int, ...]


class SatOutV1(Struct, tag="sat_out/1"):
    seat: int


class RoundStartedV1(Struct, tag="round_started/1"):
    pass


class CardDealtV1(Struct, tag="card_dealt/1"):
    seat: int
    hand: int
    card: str


class DealerDrewV1(Struct, tag="dealer_drew/1"):
    card: str
    face_down: bool


class InsuranceOfferedV1(Struct, tag="insurance_offered/1"):
    seats: tuple[int, ...]


class InsuranceAnsweredV1(Struct, tag="insurance_answered/1"):
    seat: int
    stake: int


class InsuranceSettledV1(Struct, tag="insurance_settled/1"):
    seat: int
    returned: int


class PeekedV1(Struct, tag="peeked/1"):
    pass


class HitV1(Struct, tag="hit/1"):
    seat: int
    hand: int


class DoubledV1(Struct, tag="doubled/1"):
    seat: int
    hand: int
    stake: int


class SplitV1(Struct, tag="split/1"):
    seat: int
    hand: int
    stake: int


class StoodV1(Struct, tag="stood/1"):
    seat: int
    hand: int
    by_choice: bool


class HoleTurnedV1(Struct, tag="hole_turned/1"):
    pass


class HandSettledV1(Struct, tag="hand_settled/1"):
    seat: int
    hand: int
    outcome: Literal["blackjack", "win", "push", "lose", "bust", "surrender", "void"]
    returned: int


class RoundEndedV1(Struct, tag="round_ended/1"):
    pass


TableEvent = (
    TableOpenedV1
    | RulesChangedV1
    | SeatTakenV1
    | BotsSeatedV1
    | TableSharedV1
    | AwaySetV1
    | ReboughtV1
    | ShuffledV1
    | BetPlacedV1
    | BetPlacedV2
    | SatOutV1
    | RoundStartedV1
    | CardDealtV1
    | DealerDrewV1
    | InsuranceOfferedV1
    | InsuranceAnsweredV1
    | InsuranceSettledV1
    | PeekedV1
    | HitV1
    | DoubledV1
    | SplitV1
    | StoodV1
    | HoleTurnedV1
    | HandSettledV1
    | RoundEndedV1
)
