"""What is PostgreSQL's own: news between servers, lost lines, and refusals at the start."""

from contextlib import closing

import gevent
import pytest
from sqlalchemy import select

from tests.support.histories import Browser, RoughOdds
from tests.support.postgresql import sql
from tests.support.servers import PATIENCE, free_port
from webapp.live.lobby import Lobby
from webapp.live.settings import Settings
from webapp.store import schema
from webapp.store.database import Insertion
from webapp.store.errors import ConflictError, StorageError
from webapp.store.opening import locate, open_database
from webapp.store.postgresql import database as postgres
from webapp.store.postgresql import listener
from webapp.store.tables import TableStore
from webapp.store.versions import VERSION_TABLE

CUT_EVERY_LINE = (
    "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = 'soft17'"
)


class Follower:
    def __init__(self, database, topic):
        self.calls = 0
        database.followers.add(topic, self)

    def catch_up(self):
        self.calls += 1

    def is_woken(self):
        with gevent.Timeout(PATIENCE):
            while not self.calls:
                gevent.sleep(0.01)
        calls, self.calls = self.calls, 0
        return calls


@pytest.fixture
def url(postgresql):
    return postgresql.new_database()


@pytest.fixture
def here(url, monkeypatch):
    monkeypatch.setattr(listener, "ROUND_SECONDS", 10 * PATIENCE)
    with closing(open_database(url)) as database:
        yield database


def test_news_reaches_only_its_topic_in_other_servers_and_only_once_committed(url, here):
    mine, failed, wanted = followers = [Follower(here, topic) for topic in ("mine", "failed", "wanted")]
    assert all(follower.is_woken() for follower in followers)
    chore = Insertion(schema.chores, {"name": "x"})
    here.write(chore, topic="mine")
    with closing(open_database(url)) as there:
        with pytest.raises(ConflictError):
            there.write(chore, topic="failed")
        there.write(topic="wanted")
    assert (wanted.is_woken(), mine.calls, failed.calls) == (1, 0, 0)


def test_everyone_catches_up_after_the_listener_was_cut_off_and_reads_and_writes_go_on(url, here):
    follower = Follower(here, "topic")
    follower.is_woken()
    here.check()
    sql(url, CUT_EVERY_LINE)
    assert follower.is_woken()
    here.write(Insertion(schema.chores, {"name": "x"}))
    assert here.read(select(schema.chores)) == [("x",)]


@pytest.mark.parametrize("took", [True, False])
def test_a_move_whose_commit_is_never_confirmed_is_played_exactly_once(url, here, monkeypatch, took):
    table = Browser(Lobby(TableStore(here), RoughOdds)).sit(settings=Settings(), seed="1")
    monkeypatch.setattr(postgres, "PATIENCE_SECONDS", 0)

    def lose_the_line(connection):
        del here._writer.dialect.do_commit
        if took:
            connection.commit()
        sql(url, f"SELECT pg_terminate_backend({connection.driver_connection.info.backend_pid}, 60000)")
        connection.execute("SELECT 1")

    here._writer.dialect.do_commit = lose_the_line
    assert table.play("bet").state.seq == 2
    assert sql(url, "SELECT seq FROM log ORDER BY seq") == [(1,), (2,)]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (f"UPDATE {VERSION_TABLE} SET version_num = '9999'", "newer"),
        (f"DROP TABLE {VERSION_TABLE}", "another"),
    ],
)
def test_a_newer_or_foreign_database_is_refused(url, spoil, words):
    open_database(url).close()
    sql(url, spoil)
    with pytest.raises(StorageError, match=words):
        open_database(url)


def test_a_database_that_cannot_hold_every_name_is_refused(postgresql):
    with pytest.raises(StorageError, match="UTF8"):
        open_database(postgresql.new_database("ENCODING LATIN1 TEMPLATE template0"))


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("soft17:hush@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("soft17:hush@127.0.0.1:{closed}/postgres", "refused"),
        ("soft17:hush%zz@127.0.0.1:{port}/postgres", "not a valid"),
        ("soft17:a@hush@127.0.0.1:{port}/postgres", "not a valid"),
        ("soft17:hush/a@127.0.0.1:{port}/postgres", "not a valid"),
    ],
)
def test_a_failure_to_connect_is_one_line_without_the_password(postgresql, address, words):
    with pytest.raises(StorageError, match=words) as raised:
        open_database(locate("postgres://" + address.format(port=postgresql.port, closed=free_port())))
    assert not any(unwanted in str(raised.value) for unwanted in ("hush", "\n"))
