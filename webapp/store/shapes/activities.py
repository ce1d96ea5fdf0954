"""An activity, and a step as older rooms stored it, in English words."""

from msgspec import Struct

from webapp.store.shapes.questions import TextV1

ActivityJson = dict[str, object]
"""In the shape of its kind, which lives with the activity."""


class LinkV1(Struct):
    label: TextV1
    path: str


class PlanStepV1(Struct):
    title: TextV1
    activity: ActivityJson | None = None
    points: tuple[TextV1, ...] = ()
    hands: tuple[str, ...] = ()
    link: LinkV1 | None = None
    notes: tuple[TextV1, ...] = ()
    minutes: int = 0
    count: bool = False
    tags: bool = False
    odds: bool = False
