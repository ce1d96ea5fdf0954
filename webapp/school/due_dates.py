"""Work is due by the end of a day, in the teacher's time zone."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from webapp.text import InputError, Text

_YEARS = range(2000, 2200)
_zones = cache(available_timezones)


def is_zone(name: str) -> bool:
    return name in _zones()


def read_due(typed: str, zone: str) -> int | None:
    """The first second after that day, or None for no day. Raises InputError."""
    if not typed.strip():
        return None
    if not is_zone(zone):
        raise InputError("bad_zone", Text("This server does not know your time zone. Leave the date empty."))
    problem = InputError("bad_date", Text("Choose the due date from the calendar, or leave it empty."))
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise problem from None
    if day.year not in _YEARS:
        raise problem
    return int(datetime.combine(day + timedelta(days=1), time(), ZoneInfo(zone)).timestamp())


def day_in(zone: str, moment: float) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()
