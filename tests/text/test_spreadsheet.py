import pytest

from webapp.text.spreadsheet import as_text


@pytest.mark.parametrize("typed", ["007", "43%", "1,5", "5 EUR", "1e5", "3 Sept 2026 4 PM", "Mai 5", "(5)"])
def test_what_a_spreadsheet_could_take_for_a_number_or_a_date_is_marked_as_text(typed):
    assert as_text(typed) == f"'{typed}"


@pytest.mark.parametrize("typed", ["43% of <b>hands</b> {0}", "2 aces or 3 kings?", "Soft 17"])
def test_a_sentence_stays_as_typed(typed):
    assert as_text(typed) == typed
