"""A browser without a screen: it keeps cookies for each host name, and follows redirects."""

import json
import secrets
from collections import defaultdict
from http.cookies import SimpleCookie
from urllib.parse import urljoin, urlsplit

from tests.support.classes import Student, Teacher

OPENING_A_PAGE = {"Accept": "text/html,*/*;q=0.8", "Sec-Fetch-Site": "none"}


class Device:
    def __init__(self, server, host="127.0.0.1"):
        self.server, self.host = server, host
        self.jars, self.visited = defaultdict(dict), []

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.jars[self.host].items())}

    def under(self, host):
        """As a page that is open under that name, where it has a cookie."""
        self.host = host
        self.jars[host].setdefault("soft17", secrets.token_urlsafe(32))
        return self

    def send(self, method, path, body=None, **headers):
        headers |= {"Host": f"{self.host}:{self.server.port}", **self.headers}
        response = self.server.request(method, path, body, **headers)
        for line in response.headers.get_all("Set-Cookie", []):
            [(name, cookie)] = SimpleCookie(line).items()
            self.jars[self.host][name] = cookie.value
            if cookie["max-age"] == "0":
                del self.jars[self.host][name]
        return response

    def open(self, link, hops=10):
        """The last response. `visited` has every address on the way, and the next one if `hops` ran out."""
        self.visited = [urljoin(f"http://{self.host}:{self.server.port}", link)]
        for _ in range(hops):
            address = urlsplit(self.visited[-1])
            assert address.port == self.server.port
            self.host = address.hostname
            response = self.send("GET", address._replace(scheme="", netloc="").geturl(), **OPENING_A_PAGE)
            if response.status != 303:
                break
            self.visited.append(urljoin(self.visited[-1], response.getheader("Location")))
        return response

    def post(self, path, **body):
        return json.loads(self.send("POST", f"/api/page/{path}", json.dumps(body)).text)

    def open_room(self, **wishes):
        """Its id."""
        return self.post("rooms", **wishes)["page"].split("/")[-1]

    def teach(self, room_id, role="teacher"):
        return Teacher(self.server, f"/api/page/rooms/{room_id}/{role}/socket", **self.headers)

    def attend(self, code):
        return Student(self.server, f"/api/page/room/{code}/socket", **self.headers)

    def sit(self, table_id):
        return self.server.sit(
            {"socket": f"/api/v1/tables/{table_id}/socket", "token": self.jars[self.host]["soft17"]}
        )
