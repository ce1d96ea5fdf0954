import json
import re
import socket
import subprocess
import sys

import pytest

from tests.support.servers import soft17


def assert_one_line(done, words):
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1
    assert words in done.stderr


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("odds 10S 6H --up 6D", r"stand +-0\.15\d\d +best"),
        ("edge --rules tourist --blackjack-pays 3:2", r"House edge: 0\.6154%"),
        ("chart", r"soft 18 +S +Ds +Ds +Ds +Ds +S +S +H +H +H"),
    ],
)
def test_odds_and_charts_are_printed_for_people(arguments, line):
    assert re.search(line, soft17(*arguments.split()).stdout)


def test_hand_as_json_is_what_the_api_returns(server):
    printed = soft17("hand", "ks,KS", "as", "--decks", "2", "--json").stdout
    assert json.loads(printed) == server.post("hand", cards="KS KS AS", decks=2)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hand", "No cards"),
        ("hand AS 1H", 'Card 2, "1H"'),
        ("hand KS KS --json", "one too many"),
        ("hand KS --decks 0", "from 1 to 8"),
        ("hand KS --decks many", "--decks"),
        ("odds 10S 6H", "--up"),
        ("odds 10S 6H --up 1D", "upcard"),
        ("edge --decks many", "whole number"),
        ("edge --rules reno", "The sets are default, "),
        ("chart --surrender late --hole-card none", "hole card"),
        ("juggle", "No such command"),
        ("--port 70000", "--port"),
        ("serve --host 1:2", "--host"),
        ("serve --public-url https://example.org/blackjack", "without a path"),
        ("serve --proxy nginx", "--proxy"),
        ("serve --max-gb -0,5", "-0.5 is not in the range"),
        ("serve --max-gb 1,500", "could mean 1.5 or 1500"),
        ("restore no-such-file --db nowhere.db", "no database"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, words):
    assert_one_line(soft17(*arguments.split()), words)


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = soft17("--port", str(taken.getsockname()[1]), "--db", str(tmp_path / "a.db"))
    assert_one_line(done, "choose another with --port")


@pytest.mark.parametrize(
    ("db", "words"), [("file/soft17.db", "Cannot write"), ("file", "damaged"), (".", "--db")]
)
def test_a_database_that_cannot_be_used(tmp_path, db, words):
    (tmp_path / "file").write_text("These are my notes. " * 20)
    assert_one_line(soft17("serve", "--port", "0", "--db", str(tmp_path / db)), words)


def test_ctrl_c_while_starting_prints_nothing():
    interrupted = "import gevent.monkey, signal; signal.signal(2, signal.default_int_handler)\n"
    interrupted += "gevent.monkey.patch_all = lambda: signal.raise_signal(2)"
    command = [sys.executable, "-c", f"{interrupted}\nfrom webapp.cli import main; main()"]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, b"")
