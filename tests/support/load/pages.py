"""Clients that play as the table's page does, and wait for all that the coach has to say."""

from tests.support.load.crowd import Gambler, next_move
from webapp.web.callers import COOKIE

FROM_THE_COACH = {"odds", "outlook"}


class Page(Gambler):
    """A new browser's coach speaks "after". One that speaks "before" is obeyed, and None is no coach."""

    def __init__(self, server, seed, coach="after"):
        super().__init__(table := server.new_table(seed=seed, coach=bool(coach), chips=10**8))
        self.place = f"{table['socket']}?lang=en&pulse=1", {"Cookie": f"{COOKIE}={table['token']}"}
        self.said = {}
        """The coach's messages, by `seq` and type."""
        self._coach = coach
        self._is_waiting = False
        self._awaited = FROM_THE_COACH if coach else set()

    def request(self):
        if self._coach and self._coach != self.state["settings"]["coach"]:
            wish = {"action": "set_settings", "settings": {"coach": self._coach}}
            self.pending = {"id": "settings", "seq": self.state["seq"], **wish}
        self._is_waiting = True
        return super().request()

    def choose(self):
        advice = self.said.get((self.state["seq"], "odds"), {}).get("advice")
        return advice["advised"] if advice else next_move(self.state["view"])

    def greeted(self, message):
        self.state = message
        return True

    def hear(self, message):
        """True once the reply to its request, and the coach's messages on that, have all come."""
        if message["type"] == "state":
            super().hear(message)
            for kind in FROM_THE_COACH:
                self.said.pop((message["seq"], kind), None)
        else:
            assert message["type"] in FROM_THE_COACH, message
            self.said[message["seq"], message["type"]] = message
        if self.pending or any((self.state["seq"], kind) not in self.said for kind in self._awaited):
            return False
        was_waiting, self._is_waiting = self._is_waiting, False
        return was_waiting
