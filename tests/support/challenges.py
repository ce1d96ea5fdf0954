"""A browser's calls to the challenge, on a real server."""

import html
import json
import re

from webapp.web.identity import new_token


class Contestant:
    def __init__(self, server, token=None):
        self.server, self.token = server, token or new_token()
        self.id = self.screen = None

    def get(self, path):
        return self.server.request("GET", path, Cookie=f"soft17={self.token}")

    def call(self, route, **body):
        path = f"/api/page/challenge/{route}"
        return json.loads(
            self.server.request("POST", path, json.dumps(body), Cookie=f"soft17={self.token}").text
        )

    def start(self, level=1, **wishes):
        page = self.call("start", level=level, **wishes)["page"]
        self.id = re.search('data-shoe-try="(.*?)"', self.get(page).text)[1]
        self.screen = self.call("look", id=self.id)
        return self

    def move(self):
        """It bets 10, never insures, always stands, and says that the count is 0."""
        at = {"id": self.id, "turn": self.screen["turn"]}
        if self.screen["stage"] == "counting":
            self.screen = self.call("count", **at, answer="0")
        else:
            action = next(
                each for each in ("bet", "decline", "stand") if each in self.screen["view"]["legal"]
            )
            self.screen = self.call("play", **at, action=action, stake=1000)
        return self.screen

    def until(self, stage):
        while self.screen["stage"] != stage:
            self.move()
        return self

    def finish(self):
        return self.until("over")

    def scorecard(self):
        return html.unescape(self.get(f"/challenge/scorecards/{self.id}").text)

    def link(self):
        return re.search('<input readonly value="(.*?)"', self.scorecard())[1]
