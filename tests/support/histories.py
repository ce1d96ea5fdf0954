"""Stored games of any length, and the history's routes called in this process."""

import random
import uuid
from contextlib import closing, contextmanager

from jinja2 import BytecodeCache
from sqlalchemy import insert, select

from tests.support.coaching import LocalOdds
from webapp.classroom.room.rooms import Rooms
from webapp.engine.events import Shuffled
from webapp.exercises.model import Materials
from webapp.lab.runs import Lab
from webapp.live.lobby import Lobby, NewTable
from webapp.live.messages import Request, State
from webapp.live.seats import Watcher
from webapp.live.settings import Settings
from webapp.store import schema, tables
from webapp.store.opening import open_database
from webapp.store.rooms import RoomStore
from webapp.store.table_events import decode_events, encode_events
from webapp.store.table_log import TableLog
from webapp.web.app import create_app
from webapp.web.callers import owner_of
from webapp.web.identity import new_token
from webapp.web.lanes import Lane, Lanes
from webapp.web.limits import RateLimiter
from webapp.web.services import Services

COACHED = Settings(coach="after")


class CompiledTemplates(BytecodeCache):
    """Shared by the tests' applications, since compiling is most of what a first page costs."""

    def __init__(self):
        self._kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self._kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._kept[bucket.key, bucket.checksum] = bucket.code


_TEMPLATES = CompiledTemplates()


class RoughOdds(LocalOdds):
    """The history never shows a shoe's edge, which is the slow sum."""

    @staticmethod
    def edge(rules, unseen=None):
        return 0.0


ROUGH_MATERIALS = Materials(RoughOdds, simulate=None)


@contextmanager
def open_lobby(path):
    with closing(open_database(path)) as database:
        yield Lobby(tables.TableStore(database), RoughOdds)


def contents(database):
    return {kind.name: set(database.read(select(kind))) for kind in schema.metadata.sorted_tables}


class Browser:
    def __init__(self, lobby, token=None):
        self.lobby, token = lobby, token or new_token()
        self.owner = owner_of(token)
        self.rooms = Rooms(RoomStore(lobby.store.database), ROUGH_MATERIALS)
        lanes = Lanes(*(Lane(RoughOdds, Lab(None)) for _ in range(3)))
        app = create_app(Services(lobby, self.rooms, lanes, RateLimiter(enabled=False), "localhost"))
        app.jinja_env.bytecode_cache = _TEMPLATES
        self.client = app.test_client()
        self.client.set_cookie("soft17", token)

    def sit(self, home=False, settings=COACHED, **wishes):
        return Sitting(
            self.lobby, self.lobby.open_table(NewTable(settings=settings, **wishes), self.owner, home)
        )

    def ask(self, path, **body):
        response = self.client.post(f"/api/page/history/{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json

    def history(self, table_id):
        self.lobby.indexer.catch_up(table_id, None)
        return self.ask(table_id)


class Sitting:
    def __init__(self, lobby, table_id, seat=0):
        self.id, self.hung_up, self.lobby = table_id, False, lobby
        self.table = lobby.running(lobby.store.find(table_id))
        self.watcher = Watcher(seat, self._hear, lambda: setattr(self, "hung_up", True))
        self.table.watch(self.watcher)

    def _hear(self, message):
        if isinstance(message, State):
            self.state = message

    def send(self, action, **fields):
        request = Request(uuid.uuid4().hex, self.state.seq, action, **fields)
        self.table.handle(self.watcher, request)
        assert self.hung_up or self.state.ack == request.id
        return self

    def play(self, actions, bet=1000):
        for action in actions.split():
            self.send(action, amount=bet)
        return self

    def play_until(self, done):
        """At random, so with many mistakes."""
        dice = random.Random(1)
        while self.state.view.phase != "betting" or not done(self.state.view):
            self.play(dice.choice(self.state.view.legal))
        return self


def long_game(browser, rounds):
    """A table's id. One shoe is played, and then copied with its grades until there are enough rounds."""
    sitting = browser.sit(seed="1", chips=10**11).play_until(lambda view: view.shoe.number == 2)
    lobby, database, table = browser.lobby, browser.lobby.store.database, {"table_id": sitting.id}
    lobby.indexer.catch_up(sitting.id, None)
    opening, *entries = database.read(select(schema.log).filter_by(**table).order_by("seq"))
    entries = [row._asdict() for row in entries]
    reviews = [row._asdict() for row in database.read(select(schema.reviews).filter_by(**table))]
    # Every shoe has to end with a shuffle into the order of the first.
    [shuffle] = [event for event in decode_events(opening.events) if isinstance(event, Shuffled)]
    entries[-1]["events"] = encode_events([*decode_events(entries[-1]["events"])[:-1], shuffle])

    def copy(connection):
        last = schema.log.update().filter_by(**table, seq=entries[-1]["seq"])
        connection.execute(last.values(events=entries[-1]["events"]))
        connection.execute(schema.bookmarks.delete().filter_by(**table))
        for shoe in range(1, -(-rounds // sitting.state.view.round)):
            shift = shoe * len(entries)
            moved = [{**row, "seq": row["seq"] + shift, "action_id": uuid.uuid4().hex} for row in entries]
            connection.execute(insert(schema.log), moved)
            connection.execute(
                insert(schema.reviews), [{**row, "seq": row["seq"] + shift} for row in reviews]
            )

    database.write(copy)
    lobby.indexer.catch_up(sitting.id, None)
    state, cache = lobby.indexer.index_of(sitting.id).bookmark(), TableLog.cache
    snapshot = insert(schema.snapshots).prefix_with("OR REPLACE")
    snapshot = snapshot.values(**table, version=cache.version, state=cache.encode(state))
    database.write(lambda connection: connection.execute(snapshot))
    return sitting.id
