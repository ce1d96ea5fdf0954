"""Every drill, found in `kinds/`, in the order in which to take them."""

from operator import attrgetter
from typing import Any

from webapp.discovery import classes_in
from webapp.drills.drill import Drill
from webapp.text import InputError, Text, quoted

DRILLS: dict[str, Drill[Any]] = {
    kind.name: kind() for kind in sorted(classes_in("webapp.drills.kinds", Drill), key=attrgetter("place"))
}


def drill_named(name: str) -> Drill[Any]:
    if name not in DRILLS:
        problem = Text("There is no drill %(name)s. The drills are %(drills)s.")
        raise InputError("unknown_drill", problem.filled(name=quoted(name), drills=", ".join(DRILLS)))
    return DRILLS[name]
