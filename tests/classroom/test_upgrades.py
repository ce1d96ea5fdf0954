"""Rooms of the release stored each question and mistake in English words."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import ROOT
from webapp.classroom.room.events import Asked, Played
from webapp.classroom.room.stored.log import ROOM_ENTRY
from webapp.questions.misconceptions import BY_KEY
from webapp.text.as_json import decode_text


def stored_events(dump):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((ROOT / f"tests/data/stored/{dump}.sql").read_text("utf-8"))
        for (entry,) in database.execute("SELECT events FROM room_log").fetchall():
            yield from zip(json.loads(entry), ROOM_ENTRY.decode(entry), strict=True)


def name_of(belief):
    return belief and (decode_text(belief["name"]) if isinstance(belief, dict) else belief.name)


@pytest.mark.parametrize("dump", ["0008-full", "0010"])
def test_a_worded_question_opens_whole(dump):
    asked = [(old["question"], new) for old, new in stored_events(dump) if isinstance(new, Asked)]
    assert len({old["kind"] for old, _new in asked}) > 3
    for old, new in asked:
        question = new.case.question
        assert (new.case.kind, question.prompt) == (old["kind"], decode_text(old["prompt"]))
        assert (list(question.cards), question.up, bool(question.read)) == (
            old["cards"],
            old["up"],
            old["typed"],
        )
        assert (question.from_shoe, question.usual) == (old["from_shoe"], old["usual"])
        assert (bool(question.recount), bool(question.pairing)) == (
            bool(old["recount"]),
            bool(old["pairing"]),
        )
        assert list(question.reasons) == list(map(decode_text, old["reasons"]))
        assert new.right == {option["key"] for option in old["options"] if option["right"]}
        assert [
            (each.key, each.label, each.value, name_of(each.misconception)) for each in question.options
        ] == [
            (each["key"], decode_text(each["label"]), each["value"], name_of(each["slip"]))
            for each in old["options"]
        ]


@pytest.mark.parametrize("dump", ["0008-full", "0010"])
def test_a_worded_mistake_keeps_its_misconception(dump):
    made = [
        (old["mistake"], new.mistake)
        for old, new in stored_events(dump)
        if isinstance(new, Played) and new.mistake
    ]
    assert any(old["slip"] for old, _new in made)
    assert [name_of(new.misconception) for _old, new in made] == [name_of(old["slip"]) for old, _new in made]


def played(belief):
    mistake = {
        "cards": ["AS", "6H"],
        "up": "9D",
        "chosen": "stand",
        "advised": "hit",
        "cost": 1,
        "slip": belief,
    }
    return json.dumps([{"type": "played", "student": 3, "moves": [], "decision": True, "mistake": mistake}])


def test_every_misconception_is_read_by_its_key_and_by_its_stored_words():
    recorded = json.loads((ROOT / "tests/data/misconceptions.json").read_text("utf-8"))
    assert len(recorded) == 30
    for key, words in recorded.items():
        worded = {part: {"forms": [text], "context": "", "values": {}} for part, text in words.items()}
        [by_words], [by_key] = (ROOM_ENTRY.decode(played(belief)) for belief in (worded, key))
        assert by_words.mistake.misconception is by_key.mistake.misconception is BY_KEY[key]
        assert json.loads(ROOM_ENTRY.encode([by_words]))[0]["mistake"]["slip"] == key


@pytest.mark.parametrize("dump", ["0008-full", "0010"])
def test_a_stored_move_keeps_all_but_its_wording_when_it_is_written_again(dump):
    moves = [(old, new) for old, new in stored_events(dump) if isinstance(new, Played) and new.mistake]
    assert moves
    for old, new in moves:
        [again] = json.loads(ROOM_ENTRY.encode([new]))
        assert again == old | {"mistake": old["mistake"] | {"slip": again["mistake"]["slip"]}}
