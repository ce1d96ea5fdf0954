"""What travels over a table's socket."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from webapp.engine.legal import Action
from webapp.engine.steps import Step
from webapp.engine.text import Text
from webapp.engine.view import View

ActionId = Annotated[str, Meta(min_length=1, max_length=128)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat's choices. They change what it is sent, and nothing about the game."""

    hide_count: bool = False


class Request(Struct, frozen=True):
    id: ActionId
    seq: int
    action: Action | Literal["set_rules", "set_settings"]
    amount: int | None = None
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class State(Struct, tag="state", omit_defaults=True):
    seq: int
    view: View
    settings: Settings
    steps: list[Step]
    ack: str | None = None


class Refused(Struct, tag="refused"):
    ack: str | int | None
    code: str
    message: Text


Message = State | Refused
