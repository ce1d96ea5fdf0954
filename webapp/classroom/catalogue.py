"""Every activity, found in `activities/`: how one is stored, and how the console offers it."""

from operator import attrgetter
from typing import TYPE_CHECKING, Union

from webapp.classroom.activity import Activity, Offer
from webapp.discovery import classes_in
from webapp.store.codec import Codec
from webapp.text import Text

_KINDS = sorted(classes_in("webapp.classroom.activities", Activity), key=attrgetter("place"))

if TYPE_CHECKING:
    AnyActivity = Activity
else:
    AnyActivity = Union[*_KINDS]

ACTIVITY = Codec[Activity](AnyActivity, AnyActivity)


def offers() -> dict[Text | None, list[Offer]]:
    """By their heading."""
    found: dict[Text | None, list[Offer]] = {}
    for kind in _KINDS:
        for offer in kind.offers():
            found.setdefault(offer.heading, []).append(offer)
    return found
