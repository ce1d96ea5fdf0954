import pytest

from webapp.odds.ramps import read_ramp
from webapp.text import InputError


def test_a_step_holds_until_the_next_and_the_ends_hold_beyond():
    ramp = read_ramp("1:1,2:2,5:8")
    assert [ramp.units(count) for count in (-9, 1, 2, 4, 5, 30)] == [1, 1, 2, 2, 8, 8]


@pytest.mark.parametrize(
    "typed",
    [
        "-1:1,2:2.5",
        " +2 : 2.5; −1:1, ",
        "\ufeff-1:1\r\n2:2.50\r\n",
        "-1:1; 2:2,5",
        "2:2,5, -1:1",
        "-1:1,0 2:2,50",
    ],
)
def test_a_ramp_is_read_as_people_type_it(typed):
    assert str(read_ramp(typed)) == "-1:1,2:2.5"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "1",
        "1:",
        "1:-2",
        "1.5:2",
        "1:1,1:2",
        "1:0",
        "99:1",
        "1:5000",
        "1:2,5",
        "1:1,2:2,5",
        "1:1; 2:1,000",
    ],
)
def test_a_bad_ramp_is_refused(typed):
    with pytest.raises(InputError) as refused:
        read_ramp(typed)
    assert refused.value.code == "bad_ramp"
