"""What cannot be read is never written over."""

import json

import pytest

from tests.support.drills import Learner, total_of
from tests.support.servers import Player

TOLD = "cannot be read"
LESSON = "lesson/how-to-play"


def take(learner, *requests):
    """Each is a command and its value."""
    path = "/api/page/learn/how-to-play"
    shown = learner.post(path)
    for command, value in requests:
        shown = learner.post(
            path, command=command, value=value, step=shown["step"], revision=shown["revision"]
        )
    return shown


@pytest.mark.parametrize(
    "damaged", ['{"answers": "many', "", "[]", '{"answers":1,"memories":{"dropped":{"level":9,"turn":1}}}']
)
def test_a_drill_carries_on_beside_its_damaged_record(server, damaged):
    learner = Learner(server)
    learner.store("drills/total", damaged)
    asked = learner.question()
    assert learner.answer(asked, total_of(asked))["marking"]["verdict"] == "right"
    assert learner.call("progress")["total"]["progress"]["met"] == 1
    assert learner.stored("drills/total") == damaged
    pages = ["/drills", "/drills?drill=total", "/drills?drill=strategy"]
    assert [learner.get(page).text.count(TOLD) for page in pages] == [1, 1, 0]


@pytest.mark.parametrize("damaged", ["{", '{"rules":{"decks":99}}', '{"options":{"system":"zen-2"}}'])
def test_choices_are_remembered_beside_damaged_ones(server, damaged):
    learner = Learner(server)
    learner.store("drills", damaged)
    assert TOLD in learner.get("/drills?drill=total").text
    learner.question(rules={"decks": 2}, chosen=["decks"])
    assert (learner.setup_at("")["rules"]["decks"], learner.stored("drills")) == (2, damaged)


def test_a_lesson_carries_on_beside_its_damaged_progress_which_can_be_mended(server):
    learner = Learner(server)
    learner.store(LESSON, '{"at":"reach-21"')
    assert TOLD in take(learner)["notice"]
    assert learner.get("/learn").text.count(TOLD) == 1
    take(learner, ("restart", ""), ("go", "ace"), ("move", "17"))
    assert (take(learner)["done"], learner.stored(LESSON)) == (["ace"], '{"at":"reach-21"')

    learner.store(LESSON, '{"at":"reach-21"}')
    assert (take(learner)["step"], take(learner)["notice"]) == ("reach-21", None)


def test_a_lesson_keeps_the_fields_steps_and_moves_that_it_does_not_know(server):
    learner = Learner(server)
    moves = {"gone": ["yes"], "ace": ["no longer on offer"]}
    learner.store(LESSON, json.dumps({"at": "ace", "moves": moves, "done": ["gone"], "notes": [1]}))
    take(learner, ("move", "17"), ("go", "reach-21"))
    kept = json.loads(learner.stored(LESSON))
    assert (kept["notes"], kept["moves"]["gone"], kept["done"]) == ([1], ["yes"], ["gone", "ace"])
    assert kept["set_aside"] == [["ace", ["no longer on offer"]]]


def test_a_drill_keeps_the_fields_and_items_that_it_does_not_know(server):
    learner = Learner(server)
    memories = {"gone": {"level": 1, "turn": 1}, "dropped": {"level": 0, "turn": 1, "misses": 1, "ease": 2.5}}
    learner.store("drills/total", json.dumps({"answers": 9, "memories": memories, "days": 4}))
    asked = learner.question()
    learner.answer(asked, total_of(asked))
    kept = json.loads(learner.stored("drills/total"))
    dropped = kept["memories"]["dropped"]
    assert (kept["days"], kept["memories"]["gone"]["level"], dropped["level"], dropped["ease"]) == (
        4,
        1,
        1,
        2.5,
    )


def test_a_table_opens_beside_damaged_count_checks(own_server):
    learner = Learner(own_server)
    table_id = learner.get("/play").getheader("Location").split("/")[-1]
    learner.store(f"count-checks/{table_id}", "{")
    own_server.kill()
    own_server.start()
    player = Player(own_server, {"socket": f"/api/v1/tables/{table_id}/socket", "token": learner.token})
    own_server.players.append(player)
    assert player.send("set_settings", settings={"hide_count": True})["settings"]["hide_count"]
    assert learner.stored(f"count-checks/{table_id}") == "{"
