"""Neither a rename of working code nor an edit to a stored shape can lose data unnoticed."""

import gc
import json
import sqlite3
from contextlib import closing
from typing import Literal

import pytest
from msgspec import Struct, defstruct, field

import webapp.web.app  # noqa: F401 (it builds every codec)
from tests.support.servers import ROOT
from tests.support.shapes import STORED, facts, recorded
from webapp.classroom.room.stored.log import ROOM_ENTRY
from webapp.store.codec import Cache, Codec
from webapp.store.table_events import decode_events, encode_events


def test_no_stored_shape_has_changed():
    assert not sorted(recorded() - facts()), "Put it back and add a version, or migrate the stored rows."


def test_every_addition_to_a_shape_is_recorded():
    assert not sorted(facts() - recorded()), "Run python -m tests.support.shapes"


def test_every_codec_stores_a_recorded_shape():
    codecs = [each for each in gc.get_objects() if type(each) is Codec and "webapp" in repr(each.working)]
    assert len(codecs) >= len(STORED)
    for codec in codecs:
        shape = codec.shape.__args__[0] if getattr(codec.shape, "__origin__", None) is list else codec.shape
        assert any(facts({place: shape}) <= recorded() for place in STORED), codec.working


def test_a_released_table_log_is_written_again_exactly_as_it_was():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((ROOT / "tests/data/stored/0008-full.sql").read_text("utf-8"))
        entries = [events for (events,) in database.execute("SELECT events FROM log")]
    assert len(entries) > 100
    assert [encode_events(decode_events(entry)) for entry in entries] == entries


class OptionV1(Struct, tag="option"):
    key: Literal["hit", "stand"]
    slip: str | None = None


class GoneV1(Struct, tag="gone"):
    pass


KEY, SLIP = ("key", Literal["hit", "stand"]), ("slip", str | None, None)
Gone = defstruct("Gone", [])


@pytest.mark.parametrize(
    ("name", "fields", "complaint"),
    [
        ("Option", [KEY, ("misconception", str | None, None)], "misconception.*slip"),
        ("Option", [KEY], "slip"),
        ("Option", [KEY, SLIP, ("value", int, 0)], "value"),
        ("Option", [KEY, ("slip", int | None, None)], "Option.slip"),
        ("Option", [KEY, ("slip", str, "")], "OptionV1.slip"),
        ("Option", [("key", Literal["hit", "stay"]), SLIP], "stay"),
        ("Option", [("key", Literal["hit"]), SLIP], "stand"),
        ("Choice", [KEY, SLIP], "Choice"),
    ],
)
def test_a_working_class_that_no_longer_fits_its_shape_is_an_error(name, fields, complaint):
    with pytest.raises(TypeError, match=complaint):
        Codec(defstruct(name, fields) | Gone, OptionV1 | GoneV1)


def test_a_renamed_field_keeps_its_stored_name():
    class RenamedV1(Struct):
        misconception: str = field(name="slip")

    working = defstruct("Option", [("misconception", str)])
    codec = Codec(working, RenamedV1)
    assert codec.decode('{"slip":"ace"}') == working("ace")
    assert codec.encode(working("ace")) == '{"slip":"ace"}'


class OptionV2(Struct, tag="option/2"):
    slips: dict[str, tuple[str, ...]]


class Option(Struct):
    slips: dict[str, tuple[str, ...]]


def test_an_old_version_is_upgraded_and_the_newest_is_written():
    def upgraded(old: OptionV1) -> OptionV2:
        return OptionV2({old.key: (old.slip,)})

    codec = Codec(list[Option | Gone], list[OptionV2 | OptionV1 | GoneV1], upgraded)
    read = codec.decode('[{"type":"option","key":"hit","slip":"ace"},{"type":"gone"}]')
    assert read == [Option({"hit": ("ace",)}), Gone()]
    assert json.loads(codec.encode(read)) == [
        {"type": "option/2", "slips": {"hit": ["ace"]}},
        {"type": "gone"},
    ]
    with pytest.raises(TypeError, match="OptionV1"):
        Codec(list[Option | Gone], list[OptionV2 | OptionV1 | GoneV1])


def test_an_event_of_a_later_version_is_refused():
    with pytest.raises(ValueError, match="hit/2"):
        decode_events('[["hit", 2, {"seat": 0, "hand": 0}]]')
    with pytest.raises(ValueError, match="heard/9"):
        ROOM_ENTRY.decode('[{"type": "heard/9", "id": "a"}]')


def test_a_cache_follows_the_fields_of_its_classes_and_not_their_docstrings():
    def version(name, doc):
        inner = defstruct("Inner", [(name, int)], namespace={"__doc__": doc})
        return Cache(defstruct("Outer", [("inner", inner | None)])).version

    assert version("cards", "One thing.") == version("cards", "Another.") != version("hand", "One thing.")
