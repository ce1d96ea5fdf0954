"""What opens a socket and what closes it, for clients other than a browser."""

import json
import struct

import pytest
from websocket import ABNF

HANDSHAKE = {
    "Host": "localhost",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}


def shake_hands(server, changes):
    table = server.new_table()
    headers = {"Authorization": f"Bearer {table['token']}", **HANDSHAKE, **changes}
    return server.request("GET", table["socket"], **headers)


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("Sec-WebSocket-Protocol", "chat", 101),
        ("Sec-WebSocket-Protocol", "é", 400),
        ("Sec-WebSocket-Protocol", "chat, \xff", 400),
        ("Sec-WebSocket-Extensions", "é", 400),
        ("Sec-WebSocket-Key", "é", 400),
        ("Sec-WebSocket-Version", "é", 400),
        ("Connection", "Upgrade, é", 400),
        ("Host", "é.localhost", 400),
        ("Host", "xn--a.localhost", 400),
        ("Origin", "http://é", 403),
        ("Authorization", "Bearer é", 403),
        ("Transfer-Encoding", "é", 400),
        ("Cookie", "other=é", 101),
        ("User-Agent", "é", 101),
        ("Accept-Language", "é", 101),
    ],
)
def test_an_odd_header_is_accepted_or_refused_and_is_no_fault(server, name, value, status):
    response = shake_hands(server, {name: value})
    assert response.status == status
    if status == 400:
        assert json.loads(response.text)["error"]["code"] == "bad_request"


@pytest.mark.parametrize("version", ["8", "14", "", "é"])
def test_a_wrong_version_is_told_the_right_one(server, version):
    response = shake_hands(server, {"Sec-WebSocket-Version": version})
    assert (response.status, response.headers["Sec-WebSocket-Version"]) == (400, "13")
    assert json.loads(response.text)["error"]["code"] == "bad_request"


@pytest.mark.parametrize("letter", ["x", "é", "♠", "🂡"])
@pytest.mark.parametrize("in_fragments", [False, True])
def test_a_message_may_hold_16_kb_however_wide_its_letters(server, letter, in_fragments):
    player = server.sit()

    def send(size):
        utf8 = (letter * (size // len(letter.encode()))).encode().ljust(size)
        cut = 5001 if in_fragments else size
        player.socket.send_frame(ABNF.create_frame(utf8[:cut], ABNF.OPCODE_TEXT, fin=int(not in_fragments)))
        if in_fragments:
            player.socket.send_frame(ABNF.create_frame(utf8[cut:], ABNF.OPCODE_CONT))

    send(16384)
    assert player.receive()["code"] == "bad_message"
    send(16385)
    reply = player.socket.recv_frame()
    assert (reply.opcode, reply.data[:2]) == (ABNF.OPCODE_CLOSE, struct.pack("!H", 1009))
