import pytest

from webapp.text import InputError
from webapp.text.names import read_name, told_apart


@pytest.mark.parametrize(
    "name", ["Zoë", "李雷", "می\u200cرود", "👩\u200d🏫", "<b>Al</b>", "=1+1", "O'Neil-Ray 2"]
)
def test_a_name_in_any_script_survives(name):
    assert read_name(name) == name


@pytest.mark.parametrize("typed", [" Zoe\u0308  Li\r\n", "\ufeffZoë\tLi", "\u202eZo\x00ë \u200b Li"])
def test_what_cannot_be_seen_is_dropped(typed):
    assert read_name(typed) == "Zoë Li"


@pytest.mark.parametrize("typed", ["", "  ", "\u200d", "\u3164", "\u0301", "\ud800", "a" * 41])
def test_a_name_that_is_blank_or_too_long_is_refused(typed):
    with pytest.raises(InputError, match="name"):
        read_name(typed)


@pytest.mark.parametrize("typed", ["\ufe0f", "\u034f\u200c", "\u2065", "\U000e0100", "\U000e0fff", "\ufffc"])
def test_a_name_of_invisible_characters_is_refused(typed):
    with pytest.raises(InputError, match="Type your name"):
        read_name(typed)


def test_names_that_look_alike_are_told_apart_in_order():
    names = ("Al", None, "A\ufe0fL", "Bo", None, "Al (2)")
    assert told_apart(names) == ("Al", None, "A\ufe0fL (2)", "Bo", None, "Al (2) (2)")
