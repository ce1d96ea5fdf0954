"""A teacher's browser on a real server, with the calls that the Teach page makes."""

import json
import secrets
import tomllib

from tests.support.classes import Teacher


def lesson_file(title="Aces", more=""):
    return f'title = {json.dumps(title)}\n[[step]]\ntitle = "Hello"\nminutes = 3\n{more}'


class Author:
    def __init__(self, server, token=None):
        self.server, self.cookie = server, {"Cookie": f"soft17={token or secrets.token_urlsafe(32)}"}

    def get(self, path):
        return self.server.request("GET", path, **self.cookie)

    def send(self, path, body):
        """The status, and the answer or its error."""
        response = self.server.request("POST", f"/api/page/{path}", body, **self.cookie)
        answer = json.loads(response.text)
        return response.status, answer.get("error", answer)

    def make(self, path, body="{}"):
        """The key or the id of what was made."""
        status, answer = self.send(path, body)
        assert status == 200, answer
        return answer["page"].split("/")[-1]

    def upload(self, text):
        return self.make("lesson-files", text.encode())

    def open_room(self, plan=None):
        return self.make("rooms", json.dumps({"plan": plan}))

    def console(self, room_id):
        return Teacher(self.server, f"/api/page/rooms/{room_id}/teacher/socket", **self.cookie)

    def download(self, key):
        return tomllib.loads(self.get(f"/lessons/{key}/lesson.toml").text)
