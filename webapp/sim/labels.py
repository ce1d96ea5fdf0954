"""What the lab's forms call each of the simulator's fields."""

from webapp.engine.field_errors import FieldError
from webapp.text import Text

_LABELS = {
    "seats": Text("Players at the table"),
    "strategy": Text("Play", context="way of playing"),
    "system": Text("Counting system"),
    "indices": Text("Index plays"),
    "sit_out_below": Text("Sit out below a count of"),
    "bankroll": Text("Bankroll, in units"),
    "spread": Text("Spread, from 1 unit to"),
    "sit_out": Text("Sit out bad counts"),
    "rounds_per_hour": Text("Rounds an hour"),
    "rounds": Text("Rounds each"),
    "players": Text("Players"),
    "seed": Text("Seed"),
}


def bad_field(key: str, allowed: Text, given: object) -> FieldError:
    return FieldError("bad_simulation", _LABELS[key], key, allowed, given)
