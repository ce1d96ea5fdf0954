"""The lessons' routes, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import Server
from webapp.lessons.catalogue import STUDIES


class Tab:
    def __init__(self, server, slug="how-to-play", cookie=None):
        self.server, self.slug = server, slug
        self.cookie = cookie or server.request("GET", "/learn").getheader("Set-Cookie").split(";")[0]
        self.shown = {"step": "", "revision": 0}
        self.ask("show")

    def send(self, command, value=""):
        body = {"command": command, "value": value, **{key: self.shown[key] for key in ("step", "revision")}}
        response = self.server.request(
            "POST", f"/api/page/learn/{self.slug}", json.dumps(body), Cookie=self.cookie
        )
        return response.status, json.loads(response.text)

    def ask(self, command, value=""):
        status, self.shown = self.send(command, value)
        assert status == 200, self.shown
        return self

    def index(self):
        return self.server.request("GET", "/learn", Cookie=self.cookie).text


def test_a_question_is_sent_without_its_answer(server):
    tab = Tab(server).ask("go", "ace")
    asked = tab.shown["screen"]
    assert (asked["feedback"], asked["board"]["hands"][0]["cards"]) == (None, ["AD", "7C"])
    assert {(key["enabled"], key["used"]) for key in asked["controls"]["keys"]} == {(True, False)}
    assert tab.ask("move", "27").shown["screen"]["feedback"]["verdict"] == "mistake"


def test_a_lesson_resumes_after_a_restart_and_only_for_its_own_browser(own_server):
    tab = Tab(own_server).ask("go", "ace").ask("move", "17").ask("go", "first-hand").ask("move", "bet")
    own_server.kill()
    own_server.start()
    assert Tab(own_server, cookie=tab.cookie).shown == tab.shown | {"carried_out": False}
    assert "1 of 14 exercises" in tab.index()
    assert Tab(own_server).shown["step"] == "opening"


def test_a_move_from_an_old_screen_is_not_carried_out(server):
    tab = Tab(server).ask("go", "reach-21")
    other = Tab(server, cookie=tab.cookie)
    tab.ask("move", "2")
    assert other.ask("move", "3").shown == tab.shown | {"carried_out": False}


def test_the_same_move_sent_many_times_at_once_is_made_once(server):
    tab = Tab(server).ask("go", "reach-21")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: tab.send("move", "A"), range(6)))
    assert [reply["carried_out"] for _status, reply in replies].count(True) == 1
    assert tab.ask("show").shown["screen"]["board"]["hands"][0]["total"]["total"] == 16


def test_redo_clears_one_step_and_starting_again_clears_one_lesson(server):
    tab = Tab(server).ask("go", "ace").ask("move", "17").ask("repeat")
    assert (tab.shown["screen"]["done"], tab.shown["done"]) == (False, ["ace"])
    counting = Tab(server, "counting", tab.cookie).ask("go", "divide").ask("move", "3")
    assert (tab.ask("restart").shown["step"], tab.shown["done"]) == ("opening", [])
    assert counting.ask("show").shown["done"] == ["divide"]


@pytest.mark.parametrize(
    ("command", "value", "code"),
    [
        ("move", "three", "not_a_number"),
        ("move", "", "not_a_number"),
        ("go", "nowhere", "bad_move"),
        ("repeat", "", "bad_move"),
        ("dance", "", "bad_request"),
    ],
)
def test_nonsense_is_refused_and_nothing_is_marked(server, command, value, code):
    tab = Tab(server, "counting").ask("go", "divide")
    status, reply = tab.send(command, value)
    assert (status, reply["error"]["code"]) == (400, code)
    assert tab.ask("move", " +3 ").shown["screen"]["feedback"]["verdict"] == "right"


def test_a_link_opens_its_step_from_any_screen_and_keeps_every_answer(server):
    tab = Tab(server).ask("go", "ace").ask("move", "17")
    tab.shown = {"step": "", "revision": 0}
    assert (tab.ask("open", "reach-21").shown["step"], tab.shown["done"]) == ("reach-21", ["ace"])
    assert tab.ask("show").shown["step"] == "reach-21"


@pytest.mark.parametrize("step", ["nowhere", "reach", "/", ""])
def test_a_link_to_no_step_says_so_and_moves_nobody(server, step):
    tab = Tab(server).ask("go", "ace").ask("open", step)
    assert (tab.shown["step"], tab.shown["revision"]) == ("ace", 1)
    assert "no step by the name in that link" in tab.shown["notice"]


def test_a_look_at_a_linked_step_does_not_spoil_the_check_before(server):
    [gain] = (step.name for step in STUDIES["counting"].steps if str(step.title) == "Before and after")
    tab = Tab(server, "counting").ask("open", "divide")
    assert "Resume" in tab.index()
    topic = tab.ask("open", "before").shown["step"].removeprefix("before/")
    tab.ask("move", tab.shown["screen"]["controls"]["keys"][0]["move"]).ask("open", f"after/{topic}")
    tab.ask("move", tab.shown["screen"]["controls"]["keys"][0]["move"]).ask("go", gain)
    assert [figure["text"][-2:] for figure in tab.shown["screen"]["board"]["figures"]] == ["/1", "/1"]


def test_there_is_no_such_lesson(server):
    assert server.request("GET", "/learn/poker").status == 404
    assert server.request("POST", "/api/page/learn/poker", "{}").status == 404


def test_without_odds_the_learner_is_told_and_keeps_their_place(tmp_path):
    prelude = (
        "from gevent import monkey; monkey.patch_all()\nfrom webapp.jobs import worker\n"
        "def fail(*question): raise worker.WorkerError\nworker.Worker.run = fail"
    )
    with Server(tmp_path, prelude=prelude) as server:
        assert server.request("GET", "/learn/how-to-play").status == 200
        tab = Tab(server).ask("go", "ace")
        status, reply = tab.send("go", "house-edge")
        assert (status, reply["error"]["code"]) == (503, "odds_failed")
        assert tab.ask("show").shown["step"] == "ace"
    assert "Traceback" not in server.output
