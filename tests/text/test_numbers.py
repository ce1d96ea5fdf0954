import pytest

from webapp.text import InputError
from webapp.text.numbers import number, read_number, signed, signed_percent

UNDERSTOOD = {
    2: ["2", "+2", " 2 ", "+ 2", "2.", "2,0", "\uff12", "\ufeff2\r\n", "\xa02"],
    -2: ["-2", "−2", "–2", "- 2"],
    1.5: ["1.5", "1,5", "1½", "1 ½", "1 1/2"],
    -0.5: ["-.5", "−0,5", "-½", "-1/2"],
}


@pytest.mark.parametrize(("typed", "meant"), [(typed, n) for n, ways in UNDERSTOOD.items() for typed in ways])
def test_numbers_are_read_as_people_type_them(typed, meant):
    assert read_number(typed) == meant


@pytest.mark.parametrize(
    "typed", ["", "-", "two", "2 3", "--2", "1e3", "nan", "inf", "1_0", "2²", "1/0", "9" * 400]
)
def test_nonsense_is_not_a_number(typed):
    with pytest.raises(InputError) as refused:
        read_number(typed)
    assert refused.value.code == "not_a_number"


def test_zero_never_has_a_sign():
    shown = [signed(read_number("-0")), signed(-0.001), signed(0.04, 1), signed_percent(-1e-6), number(-0.0)]
    assert shown == ["0", "0", "0.0", "0.00%", "0"]
    assert [signed(10), signed(-1.5), number(100)] == ["+10", "−1.5", "100"]
