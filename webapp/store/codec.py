"""Events as stored JSON.

A stored name and version never change their meaning. To change an event's fields, give it the next
version here and go on reading the old one.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from webapp.engine import events
from webapp.engine.events import Event

STORED_AS: Mapping[type[Event], tuple[str, int]] = {
    events.TableOpened: ("table_opened", 1),
    events.RulesChanged: ("rules_changed", 1),
    events.SeatTaken: ("seat_taken", 1),
    events.BotsSeated: ("bots_seated", 1),
    events.TableShared: ("table_shared", 1),
    events.AwaySet: ("away_set", 1),
    events.Rebought: ("rebought", 1),
    events.Shuffled: ("shuffled", 1),
    events.BetPlaced: ("bet_placed", 1),
    events.RoundStarted: ("round_started", 1),
    events.CardDealt: ("card_dealt", 1),
    events.DealerDrew: ("dealer_drew", 1),
    events.InsuranceOffered: ("insurance_offered", 1),
    events.InsuranceAnswered: ("insurance_answered", 1),
    events.InsuranceSettled: ("insurance_settled", 1),
    events.Peeked: ("peeked", 1),
    events.Hit: ("hit", 1),
    events.Doubled: ("doubled", 1),
    events.Split: ("split", 1),
    events.Stood: ("stood", 1),
    events.HoleTurned: ("hole_turned", 1),
    events.HandSettled: ("hand_settled", 1),
    events.RoundEnded: ("round_ended", 1),
}
_EVENT_TYPES = {stored: kind for kind, stored in STORED_AS.items()}


def encode_events(happened: Iterable[Event]) -> str:
    """A list of `[name, version, fields]`."""
    return msgspec.json.encode([(*STORED_AS[type(event)], event) for event in happened]).decode()


def decode_events(stored: str) -> list[Event]:
    """Raises ValueError for anything that `encode_events` did not write."""
    decoded: list[Event] = []
    for name, version, fields in msgspec.json.decode(stored, type=list[tuple[str, int, dict[str, Any]]]):
        if (name, version) not in _EVENT_TYPES:
            raise ValueError(f"unknown event {name}, version {version}")
        decoded.append(msgspec.convert(fields, _EVENT_TYPES[name, version]))
    return decoded
