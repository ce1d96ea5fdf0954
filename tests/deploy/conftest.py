import pytest

from tests.support.servers import Server


@pytest.fixture(scope="module")
def servers(postgresql, tmp_path_factory):
    """Two on one database."""
    url, folder = postgresql.new_database(), tmp_path_factory.mktemp("servers")
    with Server(folder / "a", db=url) as a, Server(folder / "b", db=url) as b:
        yield a, b
    assert "Traceback" not in a.output + b.output
    assert postgresql.password not in a.output
