"""The best time for a deck. One right count may be luck, so a time has to be kept up for several decks."""

from msgspec import Struct

IN_A_ROW = 3


class Times(Struct, frozen=True):
    run: tuple[float, ...] = ()
    """The seconds of the latest right decks in a row, up to `IN_A_ROW` of them."""
    best: float | None = None


def after_deck(times: Times, seconds: float | None) -> Times:
    """`seconds` is None for a deck that was miscounted."""
    run = () if seconds is None else (*times.run, seconds)[-IN_A_ROW:]
    if len(run) < IN_A_ROW:
        return Times(run, times.best)
    return Times(run, min(max(run), times.best or max(run)))
