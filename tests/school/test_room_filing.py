"""What a class did in its room becomes its tries and attempts."""

from contextlib import closing

import pytest

from tests.support.class_rooms import ClassTeaching
from webapp.store.opening import open_database


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened


def test_deleting_a_room_takes_its_results(database):
    lesson = ClassTeaching(database)
    lesson.ask_questions(3)
    assert [answered for _right, answered in lesson.figures().values()] == [3, 3]
    lesson.rooms.delete(lesson.record)
    assert lesson.figures() == {}
