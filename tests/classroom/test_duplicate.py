"""A game of Duplicate survives the teacher's slips, and a look at its cards leaves a trace."""

import pytest


def start(teacher):
    return teacher.start("duplicate", rounds=1, stack="10S 10D 8H 10C 3S")


def play(student, moves):
    for move in moves.split():
        assert student.move(move)["type"] == "you"


@pytest.mark.parametrize("slip_and_undoing", ["end reopen next", "next back", "next next back back"])
def test_a_game_that_was_cut_short_goes_on(room, teacher, slip_and_undoing):
    ada = room.join("Ada")
    start(teacher)
    play(ada, "bet")
    for action in slip_and_undoing.split():
        teacher.do(action)
    play(ada, "stand")
    assert [(name, line["rounds"]) for name, line in teacher.next()["board"]["lines"]] == [("Ada", 1)]


@pytest.mark.parametrize(("moves", "leaving"), [("bet", "end"), ("bet", "next"), ("bet stand", "end")])
def test_only_a_game_that_is_played_out_replaces_a_result(room, teacher, moves, leaving):
    ada, bo = room.join("Ada"), room.join("Bo")
    start(teacher)
    play(ada, "bet hit")
    play(bo, "bet stand")
    teacher.next()
    finished = room.rows()
    assert [row["duplicate_rank"] for row in finished] == ["2", "1"]

    assert teacher.next_step["label"] == "Once more"
    teacher.next()
    play(ada, moves)
    teacher.do(leaving)
    assert room.rows() == finished

    teacher.do("reopen")
    start(teacher)
    play(ada, "bet stand")
    teacher.next()
    assert room.rows()[0]["duplicate_rank"] == "1"


def test_a_player_who_looks_ahead_under_another_name_and_erases_it_leaves_a_row(room, teacher):
    ada = room.join("Ada")
    start(teacher)
    scout = room.join("Scout")
    roster = teacher.sees(lambda seen: len(seen["console"]["roster"]) == 2)["console"]["roster"]
    assert [(line["name"], line["late"]) for line in roster] == [("Ada", False), ("Scout", True)]
    play(scout, "bet stand")
    erasure = room.server.request("POST", "/api/page/history/erase", '{"confirmed": true}', **scout.headers)
    assert erasure.status == 200
    play(ada, "bet hit")

    seen = teacher.next()
    assert [(name, line["rank"]) for name, line in seen["board"]["lines"]] == [
        ("Ada", 1),
        ("A player who left", None),
    ]
    assert [(line["name"], line["late"]) for line in seen["console"]["roster"]] == [
        ("Ada", False),
        (None, True),
    ]
    assert [(row["name"], row["duplicate_decisions"]) for row in room.rows()] == [("Ada", "1"), ("", "1")]
    page = room.fetch("report")
    assert "A player who left" in page
    assert "Joined after Duplicate began" in page
    assert "Scout" not in page
