"""The game that a shoe is played in: its rules, and the system by which it is counted."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl

from msgspec import Struct

from webapp.engine.count import EARLIEST_COUNTED_SHUFFLE, SYSTEMS, System, SystemName, read_system
from webapp.engine.rules import DEFAULT_RULES, Rules, read_rules_text
from webapp.history.rounds import rules_query
from webapp.odds.indices import IndexList, IndexPlay
from webapp.odds.published_indices import published_list
from webapp.text import InputError, Text
from webapp.text.numbers import percent


class Game(Struct, frozen=True):
    rules: Rules = DEFAULT_RULES
    system: SystemName = "hi-lo"

    @property
    def counting(self) -> System:
        return SYSTEMS[self.system]

    @property
    def is_usual(self) -> bool:
        return self == USUAL_GAME

    @property
    def link(self) -> dict[str, str]:
        """What `read_game` takes. It names only what is unusual."""
        system = {} if self.system == USUAL_GAME.system else {"system": str(self.system)}
        return dict(parse_qsl(rules_query(self.rules))) | system

    def indices(self, generated: tuple[IndexPlay, ...] = ()) -> IndexList:
        """The list in force. Without the generated plays, it may serve only to be named."""
        return published_list(self.rules, self.system) or IndexList(self.system, generated)


USUAL_GAME = Game()


def read_game(link: Mapping[str, str]) -> Game:
    """The table's limits are dropped, since a level sets the bets. Raises InputError."""
    rules = read_rules_text({name: text for name, text in link.items() if name != "system"})
    if rules.reshuffle_below > EARLIEST_COUNTED_SHUFFLE:
        problem = Text(
            "A shuffling machine, or a shuffle this early, leaves no shoe to play through. "
            "Shuffle with at most %(share)s left."
        )
        raise InputError("bad_rule", problem.filled(share=percent(EARLIEST_COUNTED_SHUFFLE)))
    system = read_system(link.get("system", USUAL_GAME.system))
    return Game(replace(rules, min_bet=DEFAULT_RULES.min_bet, max_bet=DEFAULT_RULES.max_bet), system)
