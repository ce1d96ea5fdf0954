"""A table's events as stored JSON: a list of `[name, version, fields]`."""

from collections.abc import Iterable
from typing import Any

import msgspec

from webapp.engine.events import BetPlaced, Event
from webapp.store.codec import Codec
from webapp.store.shapes.table_events import BetPlacedV1, BetPlacedV2, TableEvent


def _stored_bet(bet: BetPlaced) -> BetPlacedV1 | BetPlacedV2:
    """A bet on one spot keeps its first shape, so that a released log is written again just as it was."""
    return BetPlacedV1(bet.seat, *bet.stakes) if len(bet.stakes) == 1 else BetPlacedV2(bet.seat, bet.stakes)


def _on_one_spot(bet: BetPlacedV1) -> BetPlaced:
    return BetPlaced(bet.seat, (bet.stake,))


_EVENTS = Codec[list[Event]](list[Event], list[TableEvent], _stored_bet, _on_one_spot)


def encode_events(happened: Iterable[Event]) -> str:
    stored = []
    for fields in _EVENTS.to_builtins(list(happened)):
        name, version = fields.pop("type").split("/")
        stored.append((name, int(version), fields))
    return msgspec.json.encode(stored).decode()


def decode_events(stored: str | msgspec.Raw) -> list[Event]:
    """Raises ValueError for anything that `encode_events` did not write."""
    events = msgspec.json.decode(stored, type=list[tuple[str, int, dict[str, Any]]])
    tagged = [fields | {"type": f"{name}/{version}"} for name, version, fields in events]
    # Quicker than `from_builtins`, which studies the union of all events anew for each entry.
    return _EVENTS.decode(msgspec.json.encode(tagged))
