import gc
import weakref

import pytest

from tests.support.background import finish, greenlets_started
from tests.support.histories import COACHED, Browser, RoughOdds
from webapp.live.lobby import Lobby
from webapp.live.settings import Settings


@pytest.mark.parametrize("settings", [Settings(), COACHED], ids=["plain", "coached"])
def test_a_table_leaves_memory_with_its_last_connection_and_without_the_collector(store, settings):
    with greenlets_started() as started:
        sitting = Browser(Lobby(store, RoughOdds)).sit(settings=settings).play("bet")
        finish(started)
    gc.disable()
    try:
        table = weakref.ref(sitting.table)
        sitting.table.unwatch(sitting.watcher)
        del sitting.table
        assert (table(), store.database.followers.topics()) == (None, [])
    finally:
        gc.enable()
