import json
import subprocess
import sys

import pytest

from tests.support.school.stored_class import Browser
from tests.support.servers import ENDLESS_LIST_IN_A_SERVER, Server, eventually, soft17
from webapp.engine.rules import DEFAULT_RULES
from webapp.odds.model import value_name
from webapp.odds.published_indices import published_list

EUROPEAN = {"hole_card": "none"}


def progress(server, **body):
    return server.request("POST", "/api/page/indices/progress", json.dumps(body))


def test_the_list_is_whole_ranked_and_named_as_the_chart(server):
    status, answer = server.post("indices", system="ko")
    plays, cells = answer["indices"], server.post("chart")[1]["cells"]
    gains = [play["gain"] for play in plays]
    assert (status, answer["system"], answer["count"]) == (200, "ko", "running")
    assert len(plays) > 40
    assert gains == sorted(gains, reverse=True)
    assert answer["gain"] == pytest.approx(sum(gains))
    assert answer["share_of_first_10"] == pytest.approx(sum(gains[:10]) / sum(gains))
    assert answer["share_of_first_20"] == pytest.approx(sum(gains[:20]) / sum(gains))
    assert all(type(play["index"]) is int and abs(play["index"]) <= 20 for play in plays)
    places = {(cell["hand"], cell["up"]) for cell in cells}
    (other,) = (play for play in plays if (play["hand"], play["up"]) not in places)
    assert [other[name] for name in ("hand", "up", "action", "otherwise")] == [
        "insurance",
        "A",
        "insure",
        "decline",
    ]


def test_it_is_generated_where_the_published_list_applies_and_mostly_within_one_of_it(server):
    _, answer = server.post("indices")
    made = {(play["hand"], play["up"], play["action"]): play["index"] for play in answer["indices"]}
    published = published_list(DEFAULT_RULES).plays
    gaps = [abs(made[play.hand, value_name(play.up), play.action] - play.index) for play in published]
    assert (answer["count"], answer["ramp"]) == ("true", "1:1,2:2,3:4,4:6,5:8")
    assert len(made) > 100
    assert gaps.count(1) > sum(gap > 1 for gap in gaps)


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ({"system": "hilo2"}, "bad_system", "one of hi-lo, ko"),
        ({"rules": {"decks": 9}}, "bad_rule", "decks"),
        ({"depth": 1}, "bad_request", "depth"),
    ],
)
def test_bad_requests_are_refused(server, body, code, words):
    status, answer = server.post("indices", **body)
    assert (status, progress(server, **body).status) == (400, 400)
    assert answer["error"]["code"] == code
    assert words in answer["error"]["message"]


def test_the_command_gives_the_same_and_reads_a_system_as_leniently(server):
    _, answer = server.post("indices", system=" KO ")
    assert json.loads(soft17("indices", "--system", "Ko", "--json").stdout) == answer
    printed, best = soft17("indices", "--system", "ko").stdout, answer["indices"][0]
    assert printed.splitlines()[1].split()[:-5] == ["1", *best["hand"].split(), best["up"]]
    assert "the running count, which starts at -20" in printed
    assert f"The first 10 give {answer['share_of_first_10']:.0%}" in printed
    refused = soft17("indices", "--system", "kp")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--system" in refused.stderr


@pytest.mark.parametrize(("asked", "used"), [(0.25, 0.25), (1, 0.75)])
def test_a_list_tells_the_depth_that_its_gains_are_for(server, asked, used):
    _, answer = server.post("indices", system="ko", rules={"reshuffle_below": asked})
    printed = soft17("indices", "--system", "ko", "--reshuffle-below", str(asked)).stdout
    assert answer["reshuffle_below"] == used
    assert f"with {1 - used:.0%} of the cards dealt" in printed
    assert ("Your rules shuffle earlier" in printed) == (asked > used)


def test_ctrl_c_stops_the_command(own_lists):
    ctrl_c = "import signal, webapp.odds.generator.steps as steps\n"
    ctrl_c += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    ctrl_c += "steps.take_step = lambda *step: signal.raise_signal(signal.SIGINT)\n"
    program = f"{ctrl_c}from webapp.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "indices"], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout, done.stderr.strip()) == (130, "", "")


def test_a_table_and_a_chart_are_answered_while_a_list_is_being_made(tmp_path, own_lists):
    # The list never ends, so whatever queued behind it would never be answered.
    with Server(tmp_path, prelude=ENDLESS_LIST_IN_A_SERVER) as server:

        def share():
            return json.loads(progress(server, rules=EUROPEAN).text)["progress"]

        eventually(share)
        player = server.sit(stack="10S 7D 9H 10C")
        player.play("bet stand")
        assert player.view["phase"] == "betting"
        assert len(server.post("chart", rules=EUROPEAN)[1]["cells"]) == 330
        assert 0 < share() < 1


@pytest.mark.parametrize("at_a_table", [False, True])
def test_a_programs_list_holds_up_no_persons(tmp_path, own_lists, at_a_table):
    with Server(tmp_path, prelude=ENDLESS_LIST_IN_A_SERVER) as server:
        if at_a_table:
            server.sit(coach=True).send("set_settings", settings={"standard": "index", "system": "ko"})
        eventually(lambda: json.loads(progress(server, system="ko").text)["progress"])
        person = Browser(server)
        eventually(lambda: person.call("/api/page/indices/progress", rules=EUROPEAN)["progress"])
