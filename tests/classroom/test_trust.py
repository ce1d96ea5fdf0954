"""Who controls a room, what is on each wire, and what survives a crash."""

import json
import uuid

import pytest
import websocket

from tests.support.classes import Classroom, Teacher


def leaves(value, key=None):
    if isinstance(value, dict | list):
        for inner_key, inner in value.items() if isinstance(value, dict) else ((key, each) for each in value):
            yield from leaves(inner, inner_key)
    elif value is not None:
        yield key, value


def keys_heard(*people):
    return {key for person in people for key, _ in leaves(person.catch_up().heard)}


@pytest.mark.parametrize("page", ["", "/report", "/roster.csv", "/questions.csv"])
def test_only_the_teacher_opens_the_console_and_the_report(room, page):
    for headers in {}, room.join("Ada").headers, Classroom(room.server).key:
        assert room.server.request("GET", f"/class/{room.id}{page}", **headers).status == 403
    assert room.server.request("GET", f"/class/{room.id}{page}", **room.key).status == 200


def test_a_wrong_key_admits_nobody_and_leaves_the_teachers_address_bar(room):
    link = f"/class/{room.id}?key=wrong"
    for headers in {}, room.join("Ada").headers, Classroom(room.server).key:
        assert room.server.request("GET", link, **headers).status == 403
    response = room.server.request("GET", link, **room.key)
    assert (response.status, response.getheader("Location")) == (303, f"/class/{room.id}")


def test_the_teachers_link_admits_any_browser_and_leaves_the_address_bar(room):
    response = room.server.request("GET", room.opened["teacher_url"])
    assert (response.status, response.getheader("Location")) == (303, f"/class/{room.id}")
    cookie = response.getheader("Set-Cookie").split(";")[0]
    assert room.server.request("GET", room.opened["roster_csv_url"], Cookie=cookie).status == 200
    assert Teacher(room.server, f"/api/page/rooms/{room.id}/projector/socket", Cookie=cookie).next()["step"]


def test_neither_a_student_nor_a_bare_projector_can_run_the_lesson(room, teacher):
    ada = room.join("Ada")
    assert ada.send("end")["code"] == "bad_message"
    assert room.projector().send("end")["code"] == "not_your_room"
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Teacher(room.server, teacher.path, **ada.headers)
    assert teacher.catch_up().room["phase"] == "waiting"
    assert (
        room.id
        not in json.dumps(ada.heard) + room.server.request("GET", f"/room/{room.code}", **ada.headers).text
    )


def test_a_hidden_count_and_an_open_answer_are_on_no_wire(room, teacher):
    ada, projector = room.join("Ada"), room.projector()
    teacher.start("count-check", checks=1, by_card=True)
    teacher.do("switch", name="odds", on=True)
    teacher.press_until("reveal")
    ada.answer("0")
    teacher.do("switch", name="count", on=True)
    for kind in "soft-or-hard", "total", "play", "true-count":
        teacher.start("questions", kind=kind)
    teacher.start("checks", topic="counting", when="before")
    while teacher.next_step["kind"] == "ask":
        ada.answer(ada.catch_up().room["question"]["choices"][0][0])
        teacher.next()
    teacher.start("duplicate")
    ada.move("bet")

    secrets = {
        "running",
        "true",
        "true_count",
        "edge",
        "right",
        "votes",
        "value",
        "correction",
        "ev",
        "notes",
    }
    assert not keys_heard(ada, projector) & secrets
    assert not [value for key, value in leaves(ada.heard) if key == "tags" and value is not False]
    assert {message["out_of"] for message in ada.heard if message["type"] == "you"} == {0}
    assert {"right", "votes"} <= keys_heard(teacher)


def test_an_aces_value_comes_only_with_the_answer(room, teacher):
    watching = room.join("Ada"), room.projector()
    teacher.start("questions", kind="soft-or-hard", hands=["AS 6H 9C"])
    assert [person.catch_up().room["question"]["values"] for person in watching] == [None, None]
    teacher.next()
    assert [person.catch_up().room["question"]["values"] for person in watching] == [[1, 6, 9]] * 2


def test_tags_bring_no_count_with_them(room, teacher):
    watching = room.join("Ada"), room.projector()
    teacher.start("count-check")
    teacher.do("switch", name="tags", on=True)
    assert teacher.next()["table"]["steps"]
    assert not keys_heard(*watching) & {"running", "true", "true_count"}


def test_with_the_count_hidden_no_value_depends_on_the_shoe(room, teacher):
    projector = room.projector()
    teacher.start("class-plays", stack="10S 10D 10H 10C  AH 9C 7S KD")
    teacher.do("switch", name="count", on=False)
    teacher.press_until("play")
    assert {bar["value"] for bar in teacher.room["question"]["results"]["bars"]} == {None}
    teacher.next(7)
    bars = projector.catch_up().room["question"]["results"]["bars"]
    off_the_top = room.server.post("odds", player="AH 7S", up="9C")[1]["ev"]
    assert {bar["key"]: bar["value"] / 1000 for bar in bars} == pytest.approx(off_the_top)


def test_hiding_the_count_after_a_vote_has_opened_hides_the_shoes_values_too(room, teacher):
    ada = room.join("Ada")
    teacher.start("class-plays", stack="AH 9C 7S KD", bets=False)
    teacher.next()
    teacher.do("switch", name="count", on=False)
    teacher.next()
    assert "value" not in keys_heard(ada)
    teacher.do("switch", name="count", on=True)
    assert "value" in keys_heard(ada)


def test_cards_that_are_not_yet_on_show_are_on_no_wire(room, teacher):
    ada, projector = room.join("Ada"), room.projector()
    teacher.start("demo", stack="AS 9D KH 7C")
    for unseen in "9D KH 7C", "KH 7C", "7C", "7C":
        teacher.next()
        wires = json.dumps([person.catch_up().heard for person in (ada, projector, teacher)])
        assert not [card for card in unseen.split() if f'"{card}"' in wires]
    assert "7C" in teacher.next()["table"]["view"]["dealer"]["cards"]


def test_names_reach_no_classmate_and_leave_the_projector_when_hidden(room, teacher):
    ada, _ = room.join("Ada"), room.join("Zebedee")
    assert room.projector().room["front"]["arrivals"] == ["Ada", "Zebedee"]
    teacher.do("switch", name="names", on=False)
    assert "Zebedee" not in json.dumps([room.projector().heard, ada.catch_up().heard])


def test_the_board_names_nobody_to_a_classmate(room, teacher):
    ada, zebedee = room.join("Ada"), room.join("Zebedee")
    teacher.start("duplicate")
    zebedee.move("bet")
    assert teacher.next()["board"]["lines"][0][0] == "Zebedee"
    assert "Zebedee" not in json.dumps(ada.catch_up().heard)


def test_only_the_teacher_can_hand_the_console_over(room):
    path = f"/api/page/rooms/{room.id}/key"
    assert room.server.request("POST", path, **room.join("Ada").headers).status == 403
    assert "key=" in room.server.request("POST", path, **room.key).text


def test_a_double_tap_moves_the_lesson_on_once(teacher):
    teacher.start("questions", kind="total", count=3)
    cue = teacher.next_step["cue"]
    assert [teacher.send("next", cue=cue)["type"] for _ in range(2)] == ["done", "refused"]
    assert teacher.room["step"]["progress"] == [1, 3]


def test_a_crash_in_mid_lesson_loses_nothing_and_plays_nothing_twice(own_server):
    room = Classroom(own_server)
    teacher, ada = room.teacher, room.join("Ada")
    teacher.start("duplicate", stack="2S 9D 3H 10C 4S 5D")
    ada.move("bet")
    table = ada.move("hit")["table"]
    own_server.kill()
    own_server.start()
    assert ada.connect(own_server).send("move", turn=1, move="hit")["table"] == table | {"steps": []}

    start = {
        "id": uuid.uuid4().hex,
        "activity": {"type": "class-plays", "bets": False, "stack": "AH 9C 7S 10D"},
    }
    teacher.connect(own_server).do("start", **start)
    teacher.next()
    you, before = ada.answer("stand"), ada.room
    own_server.kill()
    own_server.start()
    teacher.connect(own_server).do("start", **start)
    assert ada.connect(own_server).you | {"ack": you["ack"]} == you
    assert ada.room == before | {"table": before["table"] | {"steps": []}}
    assert teacher.next()["question"]["results"]["chosen"] == "stand"
