"""A seat's choices. They change what it is sent, and nothing about the game."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from webapp.coach.moves import Standard
from webapp.engine.chips import CHIP, MAX_AMOUNT
from webapp.engine.count import SYSTEMS, SystemName
from webapp.engine.field_errors import FieldError, whole_number
from webapp.engine.view import Viewer
from webapp.odds.ramps import read_ramp
from webapp.store.codec import Codec
from webapp.store.shapes.seats import SettingsV1
from webapp.text import InputError, Text


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    hide_count: bool = False
    coach: Literal["off", "after", "before"] = "off"
    standard: Literal["basic", "exact", "index"] = "basic"
    system: SystemName = "hi-lo"
    count_checks: bool = True
    ramp: str = ""
    """Bets are graded against it, unless it is empty."""
    unit: Annotated[int, Meta(ge=CHIP, le=MAX_AMOUNT, multiple_of=CHIP)] = 10 * CHIP

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """Raises InputError."""
        # It is the only number here that a person types, and they type it in chips.
        if type(unit := changes.get("unit")) is int and (unit % CHIP or not CHIP <= unit <= MAX_AMOUNT):
            allowed = whole_number(1, MAX_AMOUNT // CHIP)
            raise FieldError("bad_message", Text("Chips in a unit"), "unit", allowed, Decimal(unit) / CHIP)
        try:
            settings = msgspec.convert({**msgspec.structs.asdict(self), **changes}, Settings)
        except msgspec.ValidationError as error:
            raise InputError("bad_message", Text("Bad settings: %(reason)s.", reason=str(error))) from error
        ramp = str(read_ramp(settings.ramp)) if settings.ramp.strip() else ""
        return msgspec.structs.replace(settings, ramp=ramp)

    def viewer(self, seat: int, sees_shoe: bool = False) -> Viewer:
        return Viewer(seat, not self.hide_count, SYSTEMS[self.system], sees_shoe)

    @property
    def graded_by(self) -> Standard:
        """Index plays follow the count even while it is hidden, since keeping it is what they practise."""
        if self.standard == "index":
            return "index"
        if self.hide_count:
            return "blind"
        return "exact" if self.standard == "exact" else "basic"


SETTINGS = Codec[Settings](Settings, SettingsV1)
