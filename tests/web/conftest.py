import pytest

from tests.support.histories import Browser, open_lobby


@pytest.fixture
def lobby(tmp_path):
    with open_lobby(tmp_path / "soft17.db") as opened:
        yield opened


@pytest.fixture
def me(lobby):
    return Browser(lobby)
