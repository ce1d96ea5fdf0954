import os
import re
import runpy
import subprocess
import sys

from tests.support.servers import PATIENCE, ROOT
from webapp.engine.cards import DECK
from webapp.engine.count import HI_LO


def test_the_bot_keeps_the_tables_count_through_several_shoes(server):
    played = subprocess.run(
        [sys.executable, ROOT / "examples/counting_bot.py", server.url, "150"],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"no_proxy": "127.0.0.1"},
        timeout=2 * PATIENCE,
    )
    assert played.returncode == 0, played.stderr
    rounds = re.findall(r"true count (\S+), bet (\d+)", played.stdout)
    assert len(rounds) == 150
    assert all((int(units) > 1) == (int(count) >= 2) for count, units in rounds)
    mine, tables = re.search(r"My count is (\S+), and the table's is (\S+)\.", played.stdout).groups()
    assert int(mine) == int(tables)


def test_its_tags_are_hi_lo():
    tags = runpy.run_path(str(ROOT / "examples/counting_bot.py"))["TAGS"]
    assert {card: tags[card[:-1]] for card in DECK} == dict(HI_LO.tags)
