"""Two servers' copies of one table or room, in this process."""

import json

import pytest

from tests.support.histories import RoughOdds, Sitting
from tests.support.long_rooms import Teaching, listener, opened
from webapp.classroom.room import requests
from webapp.live.lobby import Lobby, NewTable
from webapp.store.errors import StorageError
from webapp.store.rooms import RoomStore
from webapp.store.tables import TableStore


def fail(*_arguments, **_named):
    raise StorageError("Out of reach")


def test_a_move_on_another_server_is_told_even_if_the_first_try_to_catch_up_fails(store, monkeypatch):
    table_id = Lobby(store, RoughOdds).open_table(NewTable(seed="1"), "owner")
    here, there = (Sitting(Lobby(store, RoughOdds), table_id) for _ in range(2))
    there.play("bet")
    with monkeypatch.context() as patch:
        patch.setattr(TableStore, "seats_at", fail)
        with pytest.raises(StorageError):
            here.table.catch_up()
    here.table.catch_up()
    assert (here.state.view, here.state.steps) == (there.state.view, there.state.steps)


def test_a_newcomers_name_is_read_even_if_the_first_try_fails(store, monkeypatch):
    teaching = Teaching(store.database, students=1)
    with monkeypatch.context() as patch:
        patch.setattr(RoomStore, "names", fail)
        with pytest.raises(StorageError):
            teaching.room.join("owner", "Ada", from_elsewhere=True)
    teaching.room.catch_up()
    assert "Ada" in teaching.room.state.names.values()


def test_a_room_does_not_move_on_unless_the_press_is_stored(store, monkeypatch):
    teaching, heard = Teaching(store.database, students=1), []
    _room, before = opened(store.database, teaching.record)
    with monkeypatch.context() as patch:
        patch.setattr(store.database, "write", fail)
        teaching.room.direct(listener(heard=heard), requests.End("a"))
    assert json.loads(heard.pop())["code"] == "storage_failed"
    teaching.room.listen(console := listener(heard=heard))
    teaching.room.leave(console)
    assert heard == before


def test_a_room_that_loses_a_race_catches_up_and_decides_again(store, monkeypatch):
    teaching, write = Teaching(store.database, students=0), store.database.write
    rival, _told = opened(store.database, teaching.record)

    def write_second(*parts, **named):
        monkeypatch.setattr(store.database, "write", write)
        rival.join("one", "Ada", from_elsewhere=True)
        write(*parts, **named)

    monkeypatch.setattr(store.database, "write", write_second)
    teaching.room.join("other", "Ada", from_elsewhere=True)
    assert teaching.room.state.names == {2: "Ada", 3: "Ada (2)"}
