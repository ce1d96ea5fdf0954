"""A database in each stored format opens whole. These files are never regenerated."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import ROOT, Server


@pytest.mark.parametrize(
    "dump", sorted((ROOT / "tests/data/stored").glob("*.sql")), ids=lambda dump: dump.stem
)
def test_a_stored_game_resumes_in_mid_hand(dump, tmp_path):
    expected = json.loads(dump.with_suffix(".json").read_text("utf-8"))
    with closing(sqlite3.connect(tmp_path / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))

    with Server(tmp_path) as server:
        player = server.sit(expected["table"])
        seat = player.view["seats"][0]
        assert (player.state["seq"], seat["chips"]) == (expected["seq"], expected["chips"])
        assert (seat["hands"][0]["cards"], player.view["count"]) == (expected["cards"], expected["count"])
        assert player.wait_for(lambda message: message["type"] == "outlook")["summary"] == expected["summary"]
        assert player.play("stand").view["phase"] == "betting"
