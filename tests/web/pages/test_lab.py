"""The lab of a real server, over real sockets."""

import html
import json
from contextlib import ExitStack, closing, contextmanager

import pytest
import websocket

from tests.support.classes import Classroom
from tests.support.drills import Learner
from tests.support.servers import PATIENCE, Server
from webapp.jobs.places import MOST_RUNS
from webapp.lessons.catalogue import STUDIES
from webapp.web.identity import new_token

pytestmark = pytest.mark.slow

ENDLESS = "experiment=reshuffle&rounds=1000000000"
SHORT = "experiment=counting&rounds=5000"
PATCHED = "from gevent import monkey; monkey.patch_all()\n"


@contextmanager
def connect(server, query, **options):
    address = f"ws://127.0.0.1:{server.port}/api/page/lab/socket?{query}"
    socket = websocket.create_connection(address, http_no_proxy=["127.0.0.1"], timeout=PATIENCE, **options)
    try:
        yield socket
    finally:
        socket.shutdown()


def watch(socket):
    """Every message until the server closes."""
    while text := socket.recv():
        yield (message := json.loads(text))
        if message["type"] == "failed" or message.get("done", 0) == message.get("size"):
            assert not socket.recv()
            return
        socket.send("next")


def run(server, query):
    with connect(server, query) as socket:
        return list(watch(socket))


def test_results_stream_in_and_the_band_narrows(server):
    reports = run(server, "experiment=counting&rounds=4000000&seed=1")

    rounds = [report["done"] for report in reports]
    assert (rounds[:3], rounds[-1]) == ([1000, 2000, 5000], 4_000_000)
    counter = reports[-1]["findings"]["plots"][0]["series"][1]["points"]
    assert [point[0] for point in counter] == rounds
    assert counter[-1][2] < counter[0][2] / 30
    assert reports[0]["findings"]["verdict"].startswith("Too early to tell")


@pytest.mark.parametrize(
    "query", ["experiment=compare&a.decks=2&rounds=300000", "experiment=ruin&players=50"]
)
def test_a_runs_link_gives_the_same_figures_again(server, query):
    first = run(server, query)[-1]
    again = run(server, "&".join(f"{name}={value}" for name, value in first["link"].items()))[-1]
    assert again == first
    assert run(server, query)[-1]["findings"] != first["findings"]


@pytest.mark.parametrize(
    ("query", "size"),
    [("compare&rounds", 3_000_000), ("martingale&players", 500), ("ruin&players", 100)],
)
def test_a_run_cut_short_has_the_players_that_the_long_one_had_by_then(server, query, size):
    """The page of a stopped run links to such a run."""
    cut = run(server, f"seed=1&experiment={query}={size}")[-2]
    short = run(server, f"seed=1&experiment={query}={cut['done']}")[-1]
    assert short["findings"]["evidence"][0] == cut["findings"]["evidence"][0]
    assert short["findings"]["figures"] == cut["findings"]["figures"]


def test_nothing_that_follows_from_an_edge_is_given_before_the_edge_is_clear(server):
    """By this sample alone, B's risk of ruin would be under 1%. The true one is many times that."""
    figures = run(server, "experiment=compare&rounds=100000&seed=1")[-1]["findings"]["figures"]
    shown = {figure["name"]: {cell["text"] for cell in figure["cells"]} for figure in figures}
    for name in "N0", "SCORE", "Risk of ruin":
        assert shown[name] == {"Too early to tell"}


@pytest.mark.parametrize(("players", "is_given"), [(20, False), (200, True)])
def test_an_average_is_given_only_of_enough_players_for_its_band_to_hold(server, players, is_given):
    evidence = run(server, f"experiment=martingale&players={players}&seed=1")[-1]["findings"]["evidence"]
    assert any("average result" in sentence for sentence in evidence) == is_given


def test_a_bad_link_gets_its_reason_from_the_page_and_from_the_socket(server):
    query = "experiment=compare&b.seats=8"
    reason = 'Set-up B: "Players at the table" (b.seats) must be a whole number from 1 to 7, not "8".'
    page = server.request("GET", f"/lab?{query}")
    assert (page.status, reason in html.unescape(page.text)) == (400, True)
    assert run(server, query) == [{"type": "failed", "message": reason}]


def test_another_site_may_not_start_a_run(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"), ExitStack() as stack:
        stack.enter_context(connect(server, SHORT, origin="http://elsewhere.test"))


def fill_the_lab(stack, server):
    sockets = [stack.enter_context(connect(server, f"{ENDLESS}&seed={seed}")) for seed in range(MOST_RUNS)]
    assert {json.loads(socket.recv())["type"] for socket in sockets} == {"progress"}
    return sockets


def new_cookie():
    return f"soft17={new_token()}"


def test_in_a_full_lab_runs_queue_in_order_and_know_their_place_and_tables_play_on(server):
    with ExitStack() as stack:
        others = fill_the_lab(stack, server)
        first = stack.enter_context(connect(server, ENDLESS))
        assert next(watch(first)) == {"type": "waiting", "place": 1}
        with closing(watch(stack.enter_context(connect(server, SHORT)))) as second:
            assert next(second) == {"type": "waiting", "place": 2}
            assert server.sit(stack="AS 9D 6H 7C").play("bet").view["phase"] == "playing"
            others[0].shutdown()
            assert next(second) == {"type": "waiting", "place": 1}
            others[1].shutdown()
            assert list(second)[-1]["done"] == 5000


def test_a_full_lab_holds_up_neither_a_teacher_nor_a_lesson_and_turns_programs_away(own_server):
    server, room, learner = own_server, Classroom(own_server), Learner(own_server)
    with ExitStack() as stack:
        fill_the_lab(stack, server)
        with connect(server, SHORT, header=room.key) as teachers:
            assert {message["type"] for message in watch(teachers)} == {"progress"}
        asked = server.request("POST", "/api/v1/simulate", '{"rounds": 1000}', **room.key)
        assert json.loads(asked.text)["rounds"] == 1000

        lesson = next(lesson for lesson in STUDIES.values() if lesson.simulations)
        shown = learner.post(f"/api/page/learn/{lesson.slug}")
        for step in lesson.steps:
            place = {"step": shown["step"], "revision": shown["revision"]}
            shown = learner.post(f"/api/page/learn/{lesson.slug}", command="go", value=step.name, **place)
            assert shown.get("step") == step.name, shown

        status, refused = server.post("simulate", rounds=1000)
        assert (status, refused["error"]["code"]) == (429, "busy")


def test_a_class_that_starts_one_experiment_shares_a_run_that_outlives_its_starter(server):
    query = "experiment=counting&rounds=3000000"
    with ExitStack() as stack:
        starter, *rest = [stack.enter_context(connect(server, query, cookie=new_cookie())) for _ in range(30)]
        seed = json.loads(starter.recv())["link"]["seed"]
        firsts = [json.loads(socket.recv()) for socket in rest]
        assert {(first["done"], first["link"]["seed"]) for first in firsts} == {(1000, seed)}
        starter.shutdown()
        rest[0].send("next")
        *_, shared, last = watch(rest[0])
    assert shared == {"type": "shared"}
    assert last == run(server, f"{query}&seed={seed}")[-1]


def test_a_shared_run_speaks_each_watchers_language(server):
    with connect(server, SHORT) as english, connect(server, f"{SHORT}&lang=de") as german:
        reports = [json.loads(socket.recv()) for socket in (english, german)]
    assert reports[0]["link"] == reports[1]["link"]
    assert [report["findings"]["verdict"][:7] for report in reports] == ["Too ear", "Noch zu"]


@pytest.mark.parametrize(
    ("query", "is_same_person"),
    [(SHORT, True), (f"{SHORT}0", False), (f"{SHORT}&seed=1000001", False)],
    ids=["run again", "another size", "a seed of its own"],
)
def test_a_run_is_not_shared_with_someone_who_wants_other_cards(server, query, is_same_person):
    cookie = new_cookie()
    with connect(server, SHORT, cookie=cookie) as first:
        link = json.loads(first.recv())["link"]
        with connect(server, query, cookie=cookie if is_same_person else new_cookie()) as second:
            messages = list(watch(second))
    assert {message["type"] for message in messages} == {"progress"}
    assert messages[-1]["link"] != link


def test_one_person_cannot_fill_the_lab(server):
    cookie = new_cookie()
    with ExitStack() as stack:
        tabs = (stack.enter_context(connect(server, ENDLESS, cookie=cookie)) for _ in range(MOST_RUNS))
        assert [json.loads(tab.recv()).get("place") for tab in tabs] == [None, None, 1, 2, 3, 4, 5, 6]
        assert {message["type"] for message in run(server, SHORT)} == {"progress"}


def test_a_ping_is_answered_and_asks_for_no_report(server):
    with connect(server, SHORT) as socket:
        assert json.loads(socket.recv())["done"] == 1000
        for _ in range(3):
            socket.send("ping")
            assert json.loads(socket.recv()) == {"type": "pong"}


def test_a_run_that_nobody_watches_gets_no_further_and_ends(tmp_path):
    prelude = f"{PATCHED}from webapp.web.sockets import lab_run; lab_run._UNWATCHED_SECONDS = 0.1"
    with Server(tmp_path, prelude=prelude) as server, connect(server, ENDLESS) as socket:
        assert json.loads(socket.recv())["done"] == 1000
        assert socket.recv() == ""
    assert "Traceback" not in server.output


def test_a_simulator_that_cannot_work_is_reported(tmp_path):
    prelude = (
        f"{PATCHED}from webapp.jobs import worker; worker.Worker._ask = lambda *job: OSError('No memory')"
    )
    with Server(tmp_path, prelude=prelude) as server:
        assert run(server, SHORT) == [
            {"type": "failed", "message": "The simulator stopped. The server’s window says why."}
        ]
    assert "No memory" in server.output
