import numba
import numpy as np
import pytest

from webapp.odds.kernels.rows import LANES, each, new_table, one_in, put, row, whole

pytestmark = pytest.mark.slow


def work_on(table):
    first, second = row(table, 0), row(table, 1)
    put(table, 2, first * second - each(3) + first)
    put(table, 3, one_in(first))
    put(table, 4, whole(second * each(0.25)))


def test_compiled_rows_do_what_their_functions_say():
    plain = np.arange(6.0 * LANES) - 2
    compiled = plain.copy()

    work_on(plain)
    numba.njit(work_on)(compiled)

    assert compiled.tolist() == plain.tolist()
    assert plain[3 * LANES :][:6].tolist() == [1, 1, 1, 1, 1 / 2, 1 / 3]


def test_a_table_starts_at_a_cache_line_and_has_room_for_its_rows():
    make = numba.njit(lambda rows: new_table(rows))
    for rows, table in [(rows, make(rows)) for rows in range(1, 20)]:
        assert table.ctypes.data % 64 == 0
        assert len(table) >= rows * LANES
