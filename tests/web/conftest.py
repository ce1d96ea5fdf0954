import pytest

from tests.support.files import empty_database
from tests.support.histories import Browser, open_lobby


@pytest.fixture
def lobby(tmp_path):
    with open_lobby(empty_database(tmp_path)) as opened:
        yield opened


@pytest.fixture
def me(lobby):
    return Browser(lobby)
