"""The server on libuv, which is gevent's event loop on Windows."""

from tests.support.servers import Server


def test_short_pauses_print_no_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("GEVENT_LOOP", "libuv")
    with Server(tmp_path, warm=True) as server:
        at_the_start = server.output
        player = server.sit(stack="AS 9D 9H 10C").play("bet stand")
        assert player.view["seats"][0]["chips"] == 101000
        assert server.output == at_the_start
