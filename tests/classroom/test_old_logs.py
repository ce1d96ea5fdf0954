"""Logs in which the end of a lesson put the plan back a step, and a reopened room asked its check again."""

import json
import sqlite3
from contextlib import closing

from tests.support.classes import Classroom


def end_the_old_way(room):
    room.teacher.do("end")
    room.server.kill()
    with closing(sqlite3.connect(room.server.db)) as database, database:
        [(seq, text)] = database.execute("SELECT seq, events FROM room_log ORDER BY seq DESC LIMIT 1")
        assert '"type":"ended"' in text
        older = text.replace('"unfinished":false', '"unfinished":true')
        assert json.loads(older) != json.loads(text)
        database.execute("UPDATE room_log SET events = ? WHERE seq = ?", (older, seq))
    room.server.start()
    room.teacher.connect(room.server).do("reopen")


def test_a_check_that_was_cut_short_goes_on_and_one_that_was_asked_twice_counts_once(own_server):
    room = Classroom(own_server)
    teacher, ada = room.teacher, room.join("Ada")
    teacher.do("follow", plan="soft-and-hard")
    for _ in range(2):
        ada.answer(teacher.next()["question"]["choices"][0][0])
    asked, marks = teacher.room["question"], room.rows()
    end_the_old_way(room)
    assert teacher.next()["question"] == asked

    teacher.do("go", step=0, again=True)
    ada.connect(own_server).answer(teacher.room["question"]["choices"][1][0])
    ada.answer(teacher.next()["question"]["choices"][1][0])
    assert room.rows() == marks
    assert [row["answered"] for row in room.rows("questions.csv")] == ["1", "1"]
