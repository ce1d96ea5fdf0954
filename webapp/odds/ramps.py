"""Bet ramps: how many units to bet at each count."""

import re
from dataclasses import dataclass
from statistics import pstdev

from webapp.engine.count import HI_LO, SYSTEMS, SystemName
from webapp.text import InputError, Text, quoted
from webapp.text.numbers import plain_signs

USUAL_RAMP = "1:1,2:2,3:4,4:6,5:8"
MOST_UNITS = 1000
FURTHEST_COUNT = 60
_PAIR = re.compile(r"([+-]?[0-9]{1,4}):([0-9]{1,6}(?:[.,][0-9]{1,4})?)")
_COMMA_BEFORE_STEP = re.compile(r"[0-9],[+-]?[0-9]+:")
_THOUSANDS = re.compile(r":[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


@dataclass(frozen=True, slots=True)
class Ramp:
    steps: tuple[tuple[int, float], ...]
    """(count, units), lowest count first. 0 units sits the round out."""

    def units(self, count: int) -> float:
        """A step holds until the next one, and the lowest also covers every count below it."""
        return next((units for start, units in reversed(self.steps) if count >= start), self.steps[0][1])

    def __str__(self) -> str:
        return ",".join(f"{count}:{units:.10g}" for count, units in self.steps)


FLAT = Ramp(((0, 1.0),))


def read_ramp(text: str) -> Ramp:
    """From `count:units` pairs in any order. Raises InputError."""
    steps: dict[int, float] = {}
    for pair in _pairs(text):
        if not (parts := _PAIR.fullmatch(pair)):
            raise InputError("bad_ramp", _not_a_pair(pair))
        count, units = int(parts[1]), float(parts[2].replace(",", "."))
        if count in steps:
            raise InputError("bad_ramp", Text("The ramp gives the count %(count)s twice.", count=count))
        if abs(count) > FURTHEST_COUNT or units > MOST_UNITS:
            problem = Text("A ramp takes counts from -%(count)s to %(count)s, and up to %(units)s units.")
            raise InputError("bad_ramp", problem.filled(count=FURTHEST_COUNT, units=MOST_UNITS))
        steps[count] = units
    if not any(steps.values()):
        problem = Text("That ramp never bets. Write one like %(example)s.", example=USUAL_RAMP)
        raise InputError("bad_ramp", problem)
    return Ramp(tuple(sorted(steps.items())))


def usual_ramp(name: SystemName, decks: int) -> Ramp:
    """USUAL_RAMP, with each step at the count that says as much in this system as its own does in Hi-Lo."""
    system = SYSTEMS[name]
    scale = pstdev(system.tags.values()) / pstdev(HI_LO.tags.values())
    steps: dict[int, float] = {}
    (_, least), *raises = read_ramp(USUAL_RAMP).steps
    for count, units in raises:
        # A running count stands for a true count only at one depth, so take half the shoe.
        running = system.pivot + (count * scale - sum(system.tags.values())) * decks / 2
        steps[round(count * scale if system.balanced else running)] = units
    return Ramp(((min(steps) - 1, least), *steps.items()))


def _pairs(typed: str) -> list[str]:
    """A comma between digits is a decimal comma only in a ramp whose steps are set apart in another way."""
    text = ":".join(part.strip() for part in plain_signs(typed).split(":"))
    if text.count(":") > 1 and not _COMMA_BEFORE_STEP.search(text) and not _THOUSANDS.search(text):
        return re.findall(r"(?:[^\s,;]|(?<=[0-9]),(?=[0-9]))+", text)
    return re.findall(r"[^\s,;]+", text)


def _not_a_pair(pair: str) -> Text:
    problem = Text(
        "%(pair)s is not a count and its units. Write a ramp like %(example)s.",
        pair=quoted(pair),
        example=USUAL_RAMP,
    )
    if not pair.isdecimal():
        return problem
    return Text(
        "%(problem)s With decimal commas, set the steps apart like %(example)s.",
        problem=problem,
        example="1:0,5; 2:1,5",
    )
