import json
import pickle

import pytest

from webapp.engine.chips import in_chips
from webapp.text import Language, Numeral, Plural, Text
from webapp.text.as_json import decode_text, encode_text, encoder
from webapp.text.numbers import number, percent, signed, signed_percent

COMMAS = Language(point=",", thousands=".", percent="{}\xa0%")
CARDS = Plural("%(count)s card", "%(count)s cards")
NESTED = Text(
    "%(name)s paid %(chips)s for %(cards)s at %(edge)s: %(play)s, %(share)s, round %(round)s",
    name="A. 1.5",
    chips=in_chips(123_450),
    cards=CARDS.filled(count=1200),
    edge=signed_percent(-0.0043),
    play=Text("split", context="verb"),
    share=0.25,
    round=7,
)


def test_numbers_take_the_readers_format_and_typed_text_does_not():
    assert str(NESTED) == "A. 1.5 paid 1,234.5 for 1,200 cards at −0.43%: split, 0.25, round 7"
    assert NESTED.render(COMMAS) == "A. 1.5 paid 1.234,5 for 1.200 cards at −0,43\xa0%: split, 0,25, round 7"


def test_a_numeral_outside_a_text_is_formatted_too():
    sent = encoder(COMMAS).encode([signed(1.5), percent(0.001), percent(0.9999, 1), "1.5", 1.5])
    assert json.loads(sent) == ["+1,5", "<1\xa0%", ">99,9\xa0%", "1.5", 1.5]


def test_only_exactly_one_is_singular():
    counts = [0, 1, 2, number(1), signed(-1), number(1, 1), number(0.5), number(1001)]
    written = [str(CARDS.filled(count=count)) for count in counts]
    assert [each for each in written if each.endswith("card")] == ["1 card", "1 card", "−1 card"]


@pytest.mark.parametrize("kept", [NESTED, CARDS.filled(count=1), Numeral("1.5"), "1.5"])
def test_a_text_comes_back_whole_from_json_and_from_a_worker(kept):
    for back in decode_text(json.loads(json.dumps(encode_text(kept)))), pickle.loads(pickle.dumps(kept)):
        assert (back, type(back), COMMAS.write(back)) == (kept, type(kept), COMMAS.write(kept))


def test_the_stored_form_does_not_change():
    stored = {"forms": ["%(count)s card", "%(count)s cards"], "context": ""}
    assert decode_text(stored | {"values": {"count": {"numeral": "1.5"}}}).render(COMMAS) == "1,5 cards"


@pytest.mark.parametrize("stored", [None, [], {}, {"forms": [], "context": "", "values": {}}, {"numeral": 1}])
def test_anything_else_is_not_a_stored_text(stored):
    with pytest.raises(ValueError, match="not a stored text"):
        decode_text(stored)
