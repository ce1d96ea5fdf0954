"""A friends' table with no time limit, whose players lose their connections."""

from types import SimpleNamespace

import gevent
import pytest
from gevent.queue import Channel

from tests.live.test_friends import STAGED, gather, until
from tests.support.histories import Browser, RoughOdds, Sitting
from tests.support.servers import Server
from webapp.live import roll_call
from webapp.live.lobby import Lobby
from webapp.live.roll_call import CALLS_UNTIL_GONE

QUICK_ROLL = f"{STAGED}\nfrom webapp.live import roll_call\nroll_call.CALL_SECONDS = 0.1"
ACE_UP = QUICK_ROLL.replace("KD 9C 8H 2H QD 10C", "AC 8H 2H 9C")


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("absence"), prelude=ACE_UP) as running:
        yield running
    assert "Traceback" not in running.output


def untimed(server):
    host, guest = gather(server, 2)
    host.send("set_timer", seconds=0)
    return host, guest


def page(server, player, path="/"):
    return server.request("GET", path, Cookie=f"soft17={player.table['token']}").text


def test_the_host_is_passed_on_and_the_deal_goes_ahead_and_both_are_given_back(quick):
    host, guest = untimed(quick)
    host.socket.shutdown()
    until(guest.play("bet"), lambda state: state["view"]["round"])

    assert (guest.state["company"]["host"], guest.state["company"]["offline"]) == (1, [0])
    assert guest.state["company"]["timed_out"] is None
    assert guest.send("set_timer", seconds=300)["company"]["turn_seconds"] == 300
    back = quick.sit(host.table)
    assert [back.state["company"][part] for part in ("host", "offline", "timed_out")] == [0, [], "bet"]
    assert back.view["seats"][0]["chips"] == 100000


@pytest.mark.parametrize(
    ("moves", "phase", "timed_out"),
    [("decline", "playing", "insurance"), ("decline stand", "betting", "play")],
)
def test_a_round_goes_on_past_one_who_is_gone_and_they_are_told(quick, moves, phase, timed_out):
    host, guest = untimed(quick)
    guest.play("bet")
    host.play("bet")
    guest.socket.shutdown()
    for move in moves.split():
        until(host, lambda state, move=move: move in state["view"]["legal"])
        host.play(move)
    until(host, lambda state: state["view"]["phase"] == phase)

    back = quick.sit(guest.table)
    assert (back.state["company"]["timed_out"], back.view["seats"][1]["insurance"]) == (timed_out, None)
    assert back.view["seats"][1]["hands"][0]["cards"] == ["10H", "2H"]


def test_a_host_who_never_comes_back_after_a_restart_is_played_past_and_shown_the_way_back(tmp_path):
    with Server(tmp_path, prelude=ACE_UP) as server:
        host, guest = untimed(server)
        link = f'href="/table/{host.table["id"]}"'
        host.play("bet")
        guest.play("bet")
        server.kill()
        server.start()
        guest = server.sit(guest.table).play("decline")
        until(guest, lambda state: "stand" in state["view"]["legal"])
        guest.play("stand")
        server.kill()
        server.start()

        assert link in page(server, host)
        assert "You were timed out." in page(server, host)
        assert link in page(server, guest)
        assert "You were timed out." not in page(server, guest)
        back = server.sit(host.table)
        assert back.state["company"]["timed_out"] == "play"
        assert back.play("bet").state["company"]["timed_out"] is None
        assert "You were timed out." not in page(server, host)


def test_the_home_page_does_not_call_back_one_who_chose_to_leave(quick):
    _host, guest = untimed(quick)
    guest.send("leave")
    assert guest.table["id"] not in page(quick, guest)
    assert guest.table["id"] in page(quick, guest, "/friends")
    assert "way-back" not in page(quick, quick.sit())


def test_a_player_on_another_server_is_not_gone_until_they_leave_it(postgresql, tmp_path):
    no_roll_until_a_tick = """
import gevent, gevent.event, signal, types
ticked = gevent.event.Event()
gevent.signal_handler(signal.SIGUSR1, ticked.set)
def sleep(seconds): ticked.wait(); gevent.sleep(seconds)
roll_call.gevent = types.SimpleNamespace(spawn=gevent.spawn, sleep=sleep)"""
    url, roll = postgresql.new_database(), ACE_UP + no_roll_until_a_tick
    with Server(tmp_path / "a", db=url, prelude=roll) as a, Server(tmp_path / "b", db=url, prelude=roll) as b:
        host, guest, third = gather(a, 3)
        elsewhere = b.sit(host.table)
        host.socket.shutdown()
        elsewhere.send("set_timer", seconds=0)
        third.socket.shutdown()
        guest.play("bet")
        elsewhere.play("bet")
        b.tick()
        a.tick()
        # Both miss the same calls here, so by the time that the third is gone the host would have been.
        until(guest, lambda state: state["view"]["round"] and state["company"]["offline"] == [2])
        assert guest.state["company"]["host"] == 0

        elsewhere.socket.shutdown()
        until(guest.play("decline"), lambda state: "stand" in state["view"]["legal"])
        assert guest.state["company"]["host"] == 1
        b.sit(host.table)
        until(guest, lambda state: state["company"]["host"] == 0)
    assert "Traceback" not in a.output + b.output


@pytest.fixture
def friends(store, monkeypatch):
    """Two at a table in this process, where the roll is called by hand."""
    waits, callers = Channel(), []

    def spawn(*work):
        callers.append(gevent.spawn(*work))
        return callers[-1]

    def call_roll(times):
        for _ in range(times):
            waits.put(None)
            while callers[0] and not waits.balance:
                gevent.sleep(0.001)

    monkeypatch.setattr(roll_call, "gevent", SimpleNamespace(spawn=spawn, sleep=lambda _: waits.get()))
    lobby = Lobby(store, RoughOdds)
    host = Browser(lobby).sit(name="Host", turn_seconds=0)
    host.table.join("guest", "Guest", "{}")
    guest = Sitting(lobby, host.id, 1).play("bet")
    yield host, guest, call_roll
    for sitting in host, guest:
        sitting.table.unwatch(sitting.watcher)
    gevent.killall(callers)


def test_a_short_drop_costs_nothing_however_often_it_comes(friends):
    host, guest, call_roll = friends
    for _ in range(3):
        host.table.unwatch(host.watcher)
        call_roll(CALLS_UNTIL_GONE - 1)
        company = guest.state.company
        assert (company.offline, company.host, company.seconds_left) == ([0], 0, None)
        host.table.watch(host.watcher)
        assert guest.state.company.offline == []


def test_one_who_is_back_at_the_last_moment_may_take_their_time(friends):
    host, guest, call_roll = friends
    host.table.unwatch(host.watcher)
    call_roll(CALLS_UNTIL_GONE)
    assert guest.state.company.seconds_left is not None
    host.table.watch(host.watcher)
    assert (guest.state.company.seconds_left, guest.state.company.host) == (None, 0)


def test_a_reload_by_the_one_who_waits_does_not_start_the_wait_again(friends):
    host, guest, call_roll = friends
    host.table.unwatch(host.watcher)
    call_roll(CALLS_UNTIL_GONE - 1)
    guest.table.unwatch(guest.watcher)
    call_roll(2)
    guest.table.watch(guest.watcher)
    assert guest.state.company.host == 0
    call_roll(1)
    assert guest.state.company.host == 1


def test_a_server_that_cannot_hear_the_others_takes_nobody_for_gone(friends, store):
    host, guest, call_roll = friends
    host.table.unwatch(host.watcher)
    store.database.followers.deaf = True
    call_roll(CALLS_UNTIL_GONE)
    assert (guest.state.company.offline, guest.state.company.host) == ([], 0)
