"""Nothing costs more as a game, or the number of a browser's tables, grows. SQLite counts its own steps."""

import gevent
import pytest

from tests.support.histories import Browser, long_game, open_lobby
from webapp.live.lobby import NewTable
from webapp.store.reviews import ReviewStore

ROUNDS = 250
GROWTH = 4


def post(route, **body):
    return lambda me, table_id: me.ask(route.format(table_id), **body)


def books(read):
    return lambda me, table_id: read(ReviewStore(me.lobby.store.database, table_id))


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    with open_lobby(folder / "short.db") as short, open_lobby(folder / "long.db") as long:
        made = []
        for lobby, size in (short, 1), (long, GROWTH):
            me = Browser(lobby)
            made.append((me, long_game(me, ROUNDS * size)))
            gevent.joinall([gevent.spawn(lobby.open_table, NewTable(), me.owner) for _ in range(20 * size)])
        yield made


@pytest.mark.parametrize(
    "use",
    [
        pytest.param(lambda me, table_id: me.client.get("/history"), id="page"),
        pytest.param(post("tables"), id="tables"),
        pytest.param(lambda me, table_id: me.ask("tables", older_than=table_id), id="oldest tables"),
        pytest.param(post("{}"), id="overview"),
        pytest.param(post("{}/rounds"), id="newest rounds"),
        pytest.param(post("{}/rounds", before=100, mistakes=True), id="old mistakes"),
        pytest.param(post("{}/rounds/200"), id="replay"),
        pytest.param(
            lambda me, table_id: me.ask(f"{table_id}/rounds/{last_round(me, table_id)}"), id="last replay"
        ),
        pytest.param(books(lambda reviews: reviews.latest(0, "decision", 1)), id="latest decision"),
        pytest.param(books(lambda reviews: reviews.latest(1, "bet", 1)), id="latest of an idle seat"),
        pytest.param(books(ReviewStore.untallied), id="untallied"),
    ],
)
@pytest.mark.slow
def test_a_long_history_takes_no_more_steps(games, use):
    short, long = (steps_taken(use, *game) for game in games)
    assert 0 < long < 1.5 * short


def last_round(me, table_id):
    return me.lobby.indexer.index_of(table_id).bookmark().table.round_number


def steps_taken(use, me, table_id):
    reader, steps = me.lobby.store.database._reader.connection.driver_connection, []
    use(me, table_id)
    reader.set_progress_handler(lambda: steps.append(None), 1)
    use(me, table_id)
    reader.set_progress_handler(None, 1)
    return len(steps)
