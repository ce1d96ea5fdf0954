"""Many clients on one thread, light enough to load a server from the same machine."""

import json
import selectors
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import websocket
from websocket import ABNF

from tests.support.classes import Classroom
from tests.support.servers import PATIENCE

BET = 100
GONE = (OSError, websocket.WebSocketException)
_BEAT = b'{"type":"beat"'


def next_move(view):
    """Plain play that makes every kind of move. A round takes about 2.4 of them, as in basic strategy."""
    legal = view["legal"]
    if view["phase"] != "playing":
        return next(action for action in ("bet", "rebuy", "decline") if action in legal)
    hand = view["seats"][view["you"]]["hands"][view["turn"]["hand"]]
    wanted = {
        "split": hand["values"][1] in (1, 8),
        "double": hand["total"] in (10, 11),
        "hit": hand["total"] < (17 if view["dealer"]["total"] > 6 else 12),
    }
    return next((action for action, wish in wanted.items() if wish and action in legal), "stand")


class Client:
    """Has one request `pending` at a time, and keeps its own record of those that were `acknowledged`."""

    def hear(self, message):
        """True if it answers the request."""
        if not self.pending or message.get("ack") != self.pending["id"]:
            return False
        if message["type"] == "refused":
            assert message["code"] == "storage_failed", message
            return True
        self.acknowledged.append(self.pending)
        self.pending = None
        return True


class Gambler(Client):
    """Plays a table of its own."""

    def __init__(self, table):
        self.table = table
        self.place = table["socket"], {"Authorization": f"Bearer {table['token']}"}
        self.state = self.pending = None
        self.acknowledged = []
        self.won = 0

    def greeted(self, message):
        """All that was acknowledged is still there, and at most the one move that was not."""
        assert message["seq"] - 1 - len(self.acknowledged) in (0, bool(self.pending))
        self.state = message
        return True

    def request(self):
        """Until it is acknowledged, the same one again."""
        if not self.pending:
            action = self.choose()
            self.pending = {
                "id": f"{len(self.acknowledged)}-move",
                "seq": self.state["seq"],
                "action": action,
            }
            self.pending |= {"amount": BET} if action == "bet" else {}
        return self.pending

    def choose(self):
        return next_move(self.state["view"])

    def hear(self, message):
        if message["type"] == "state":
            self.state = message
        answered = super().hear(message)
        if answered and not self.pending and message["view"]["phase"] == "betting":
            self.won += sum(hand["net"] for hand in message["view"]["seats"][0]["hands"])
        return answered


class Pupil(Client):
    """Keeps changing its answer to a room's first question."""

    def __init__(self, room, name):
        response, cookie = room.knock(name)
        assert response.status == 200, response.text
        self.place = f"/api/page/room/{room.code}/socket", {"Cookie": cookie}
        self.pending, self.acknowledged = None, []

    def greeted(self, message):
        if message["type"] == "you":
            possible = [(self.acknowledged or [{}])[-1], *filter(None, [self.pending])]
            assert message.get("answer") in [request.get("answer") for request in possible]
        return message["type"] == "you"

    def request(self):
        turn = len(self.acknowledged)
        self.pending = {"id": str(turn), "action": "answer", "question": 1, "answer": str(turn % 9)}
        return self.pending


class Crowd:
    """Its clients are like a Gambler. Those that are not playing only answer pings and beats."""

    def __init__(self):
        self.sockets = {}
        self._selector = selectors.DefaultSelector()
        self._sent_at = {}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.leave()
        self._selector.close()

    def connect(self, server, clients):
        for count, client in enumerate(clients, 1):
            connection = self.sockets[client] = server.open_socket(*client.place, skip_utf8_validation=True)
            self._selector.register(connection.sock, selectors.EVENT_READ, client)
            while not client.greeted(json.loads(connection.recv())):
                pass
            if count % 200 == 0:
                self._replies(0)
        return clients

    def leave(self, clients=None):
        """Without a word, as a phone does."""
        for client in list(self.sockets if clients is None else clients):
            connection = self.sockets.pop(client)
            self._sent_at.pop(client, None)
            with suppress(KeyError, ValueError):
                self._selector.unregister(self._key_of(client, connection))
            connection.shutdown()

    def play(self, players, seconds, pause=0.0, finish=True):
        """Each sends a request `pause` after its last reply. Gives every wait for a reply, in seconds."""
        start, waits = time.perf_counter(), []
        due = deque((start + pause * place / len(players), player) for place, player in enumerate(players))
        while due and not pause:
            self._send(due.popleft()[1])
        while (now := time.perf_counter()) < start + seconds or (finish and self._sent_at):
            assert now < start + seconds + PATIENCE, "A request was never answered"
            while due and due[0][0] <= now < start + seconds:
                self._send(due.popleft()[1])
            for player, heard_at in self._replies(min(max(due[0][0] - now, 0.001), 0.05) if due else 0.05):
                waits.append(heard_at - self._sent_at.pop(player))
                due.append((heard_at + pause, player))
        # The last replies may all have come at once, and the caller counts on one that is under way.
        if not (finish or self._sent_at):
            self._send(due[0][1])
        return waits

    def settle(self):
        """Sends again whatever has not been acknowledged."""
        if unsettled := [client for client in self.sockets if client.pending]:
            self.play(unsettled, seconds=0)

    def _replies(self, patience):
        answered = []
        for key, _ in self._selector.select(patience):
            opcode, frame = self.sockets[key.data].recv_data_frame(control_frame=True)
            if opcode == ABNF.OPCODE_CLOSE:
                raise ConnectionError("The server closed a socket")
            if frame.data.startswith(_BEAT):
                self.sockets[key.data].send("echo")
            elif opcode == ABNF.OPCODE_TEXT and key.data.hear(json.loads(frame.data)):
                answered.append((key.data, time.perf_counter()))
        return answered

    def _send(self, player):
        self._sent_at[player] = time.perf_counter()
        self.sockets[player].send(json.dumps(player.request()))

    def _key_of(self, client, connection):
        """A socket that has failed no longer knows its own number."""
        keys = self._selector.get_map().values()
        return connection.sock or next(key.fd for key in keys if key.data is client)


def gamblers(server, count, **wishes):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda _: Gambler(server.new_table(**wishes)), range(count)))


def pupils(server, count):
    """In a new room, with a question open."""
    room = Classroom(server)
    room.teacher.start("questions", kind="true-count")
    room.teacher.socket.shutdown()
    return [Pupil(room, f"Pupil {number}") for number in range(count)]
