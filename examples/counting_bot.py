"""Keeps a Hi-Lo count over the socket, and bets by it: `python examples/counting_bot.py [URL] [ROUNDS]`.

It needs a running server, and `pip install websocket-client`. The server's own count stays hidden.
"""

import json
import sys
from math import floor
from typing import Any
from urllib.request import urlopen
from uuid import uuid4

from websocket import create_connection

UNIT = 1000
TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys(["10", *"JQKA"], -1)
Json = dict[str, Any]


def post(url: str, route: str, **body: object) -> Json:
    with urlopen(f"{url}/api/v1/{route}", json.dumps(body).encode()) as response:
        return dict(json.load(response))


def value(card: str) -> str:
    return "T" if card[0] in "1JQK" else card[0]


def basic_strategy(view: Json, chart: list[Json]) -> str:
    if view["phase"] == "insurance":
        return "decline"
    hand = view["seats"][view["you"]]["hands"][view["turn"]["hand"]]
    row = f"{'soft' if hand['soft'] else 'hard'} {hand['total']}"
    if "split" in view["legal"]:
        row = f"pair {value(hand['cards'][0])}"
    up = value(view["dealer"]["cards"][0])
    cell = next((cell for cell in chart if (cell["hand"], cell["up"]) == (row, up)), None)
    if cell is None:
        return "hit" if hand["total"] < 17 else "stand"
    return str(max((action for action in view["legal"] if action in cell["ev"]), key=cell["ev"].get))


def main(url: str = "http://127.0.0.1:8017", rounds: str = "100") -> None:
    chart, table = post(url, "chart")["cells"], post(url, "tables", chips=10_000 * UNIT)
    proof = {"Authorization": f"Bearer {table['token']}"}
    socket = create_connection(url.replace("http", "ws", 1) + table["socket"], header=proof)
    state = json.loads(socket.recv())

    def send(action: str, **fields: object) -> Json:
        socket.send(json.dumps({"id": uuid4().hex, "seq": state["seq"], "action": action, **fields}))
        reply = dict(json.loads(socket.recv()))
        if reply["type"] == "refused":
            sys.exit(reply["message"])
        state["seq"] = reply.get("seq", state["seq"])
        return reply

    view, running = send("set_settings", settings={"hide_count": True})["view"], 0
    for _ in range(int(rounds)):
        true_count = floor(running * 52 / view["shoe"]["unseen"])
        units, shoe = min(max(2 * true_count - 2, 1), 8), view["shoe"]["number"]
        view = send("bet", amount=units * UNIT)["view"]
        while view["phase"] != "betting":
            view = send(basic_strategy(view, chart))["view"]
        seat = view["seats"][view["you"]]
        running += sum(TAGS[card[:-1]] for hand in (*seat["hands"], view["dealer"]) for card in hand["cards"])
        if view["shoe"]["number"] != shoe:
            running = 0
        print(f"true count {true_count:+}, bet {units}, running {running:+}, chips {seat['chips'] / 100:g}")
    marking = send("check_count", answer=running)["marking"]
    print(f"My count is {running:+}, and the table's is {marking['running']:+g}.")
    socket.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
