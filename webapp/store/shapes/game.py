"""The game's words and rules, as other shapes hold them."""

from typing import Literal

from msgspec import Struct

Cards = tuple[str, ...]
Action = Literal[
    "bet", "hit", "stand", "double", "split", "surrender", "insure", "decline", "rebuy", "sit_out"
]
Standard = Literal["basic", "exact", "index", "blind"]
SystemName = Literal["hi-lo", "ko", "red-7", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves"]


class RulesV1(Struct):
    decks: int = 6
    reshuffle_below: float = 0.25
    hit_soft_17: bool = False
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early", "early-ten"] = "none"
    hole_card: Literal["peek", "none"] = "peek"
    blackjack_pays: Literal["3:2", "6:5", "1:1"] = "3:2"
    min_bet: int = 100
    max_bet: int = 50_000
