"""A browser's calls to the drills, on a real server."""

import json
import re
import sqlite3
from contextlib import closing

from webapp.engine.hand import value_of
from webapp.web.callers import owner_of
from webapp.web.identity import new_token


class Learner:
    def __init__(self, server, drill="total"):
        self.server, self.drill, self.token = server, drill, new_token()

    def get(self, path):
        return self.server.request("GET", path, Cookie=f"soft17={self.token}")

    def post(self, path, **body):
        response = self.server.request("POST", path, json.dumps(body), Cookie=f"soft17={self.token}")
        return json.loads(response.text)

    def call(self, route, **body):
        return self.post(f"/api/page/drills/{route}", **body)

    def question(self, **setup):
        return self.call(f"{self.drill}/question", **setup)

    def answer(self, asked, given, **more):
        return self.call(f"{self.drill}/answer", id=asked["id"], answer=given, **more)

    def setup_at(self, query):
        return json.loads(re.search("data-setup='(.*?)'", self.get(f"/drills?{query}").text)[1])

    def store(self, topic, state):
        with closing(sqlite3.connect(self.server.db)) as database, database:
            database.execute("REPLACE INTO progress VALUES (?, ?, ?)", (owner_of(self.token), topic, state))

    def stored(self, topic):
        with closing(sqlite3.connect(self.server.db)) as database:
            query = "SELECT state FROM progress WHERE owner = ? AND topic = ?"
            return database.execute(query, (owner_of(self.token), topic)).fetchone()[0]


def total_of(asked):
    hand = value_of(tuple(asked["question"]["cards"]))
    return f"{hand.total} {'soft' if hand.soft else 'hard'}"
