"""The list of index plays that a drill goes by."""

from msgspec import Struct

from webapp.engine.count import SystemName
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.odds.indices import IndexList


class ListWanted(Struct):
    """The page has this list made, with progress and Stop, and then asks again."""

    rules: Rules
    system: SystemName


class NoListYetError(Exception):
    def __init__(self, wanted: ListWanted) -> None:
        self.wanted = wanted


def ready_list(odds: Odds, rules: Rules, system: SystemName) -> IndexList:
    """Raises NoListYetError, so that no request of a drill waits for a list or starts one."""
    if indices := odds.indices.if_ready(rules, system):
        return indices
    raise NoListYetError(ListWanted(rules, system))
