"""The lab of a real server, over real sockets."""

import json
from contextlib import ExitStack, closing, contextmanager

import pytest
import websocket

from tests.support.servers import PATIENCE, Server
from webapp.jobs.simulator import MOST_RUNS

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


def kelly_ramps(report):
    """Each set-up's steps, or None."""
    (figure,) = (figure for figure in report["findings"]["figures"] if figure["name"] == "Kelly ramp")
    return [cell["value"] for cell in figure["cells"]]


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_ramp_is_advised_only_once_its_top_bet_is_near_the_true_one(server, seed):
    """By tests/data/reference/true_count_simulated.csv, the best top bet is about 24 units in 1,000."""
    short = run(server, f"experiment=compare&rounds=100000&seed={seed}")
    long = run(server, f"experiment=compare&rounds=10000000&seed={seed}")

    assert kelly_ramps(short[-1]) == [None, None]
    assert all(kelly_ramps(long[-1]))
    for steps in filter(None, (ramp for report in long for ramp in kelly_ramps(report))):
        assert steps[-1][1] == pytest.approx(24, rel=1 / 3)
        assert all(count >= 1 for count, units in steps if units)


def test_nothing_that_follows_from_an_edge_is_given_before_the_edge_is_clear(server):
    """By this sample alone, B's risk of ruin would be under 1%. The true one is many times that."""
    figures = run(server, "experiment=compare&rounds=100000&seed=1")[-1]["findings"]["figures"]
    shown = {figure["name"]: {cell["text"] for cell in figure["cells"]} for figure in figures}
    for name in "N0", "SCORE", "Risk of ruin", "Kelly ramp":
        assert shown[name] == {"Too early to tell"}


@pytest.mark.parametrize(("players", "is_given"), [(20, False), (200, True)])
def test_an_average_is_given_only_of_enough_players_for_its_band_to_hold(server, players, is_given):
    evidence = run(server, f"experiment=martingale&players={players}&seed=1")[-1]["findings"]["evidence"]
    assert any("average result" in sentence for sentence in evidence) == is_given


def test_a_bad_link_gets_its_reason_from_the_page_and_from_the_socket(server):
    query, reason = "experiment=compare&b.seats=8", "Set-up B: seats must be a whole number from 1 to 7."
    page = server.request("GET", f"/lab?{query}")
    assert (page.status, reason in page.text) == (400, True)
    assert run(server, query) == [{"type": "failed", "message": reason}]


def test_another_site_may_not_start_a_run(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"), ExitStack() as stack:
        stack.enter_context(connect(server, SHORT, origin="http://elsewhere.test"))


def test_a_full_lab_makes_a_run_wait_until_a_socket_goes_and_tables_play_on(server):
    with ExitStack() as stack:
        others = [stack.enter_context(connect(server, ENDLESS)) for _ in range(MOST_RUNS)]
        assert {json.loads(socket.recv())["type"] for socket in others} == {"progress"}
        with closing(watch(stack.enter_context(connect(server, SHORT)))) as late:
            assert next(late) == {"type": "waiting"}
            assert server.sit(stack="AS 9D 6H 7C").play("bet").view["phase"] == "playing"
            others[0].shutdown()
            assert list(late)[-1]["done"] == 5000


def test_a_run_that_nobody_watches_gets_no_further_and_ends(tmp_path):
    prelude = f"{PATCHED}from webapp.web import lab; lab._UNWATCHED_SECONDS = 0.1"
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
