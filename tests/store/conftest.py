from contextlib import closing

import pytest

from webapp.store.opening import open_database
from webapp.store.tables import TableStore


@pytest.fixture
def store(location):
    """Here, on each kind of database in turn."""
    with closing(open_database(location)) as database:
        yield TableStore(database)
