import pytest

from tests.support.classes import Classroom


@pytest.fixture
def room(server):
    return Classroom(server)


@pytest.fixture
def teacher(room):
    return room.teacher
