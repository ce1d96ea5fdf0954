import pytest

from webapp.odds.ramps import USUAL_RAMP, read_ramp, usual_ramp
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


@pytest.mark.parametrize(
    ("system", "decks", "ramp"),
    [
        ("hi-lo", 6, USUAL_RAMP),
        # Zen's tags spread 1.79 times as widely as Hi-Lo's.
        ("zen", 2, "3:1,4:2,5:4,7:6,9:8"),
        ("hi-opt-1", 6, "1:1,2:2,3:4,4:8"),
        ("ko", 6, "-3:1,-2:2,1:4,5:6,8:8"),
        # Red 7's pivot of 0 is a true count of +2 at any depth.
        ("red-7", 6, "-1:1,0:2,3:4,6:6,9:8"),
    ],
)
def test_the_usual_ramp_goes_from_one_to_eight_in_any_system(system, decks, ramp):
    assert str(usual_ramp(system, decks)) == ramp
