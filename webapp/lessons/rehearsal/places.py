"""Bounds the rehearsals that one process holds."""

from collections.abc import Callable

MOST = 50
MOST_FOR_ONE = 4

_SetAside = Callable[[], None]


class Places:
    """Nobody is turned away. The rehearsal that was left alone longest gives up its place."""

    def __init__(self) -> None:
        self._taken: dict[_SetAside, str] = {}
        """With whose each is, in the order of their last use."""

    def use(self, set_aside: _SetAside, person: str) -> None:
        """Takes a place, or keeps one. `set_aside` is called if it is lost, and must not block."""
        self.give_up(set_aside)
        own = [other for other, whose in self._taken.items() if whose == person]
        if len(own) >= MOST_FOR_ONE or len(self._taken) >= MOST:
            idlest = own[0] if len(own) >= MOST_FOR_ONE else next(iter(self._taken))
            self.give_up(idlest)
            idlest()
        self._taken[set_aside] = person

    def give_up(self, set_aside: _SetAside) -> None:
        self._taken.pop(set_aside, None)
