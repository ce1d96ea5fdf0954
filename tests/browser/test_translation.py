"""Every text is marked for translation."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SOFT_17
from tests.browser.translation import unmarked


def test_the_table_and_its_coach(visit, bracketed):
    table = visit(f"{SOFT_17}&lang=eo", server=bracketed).keys("b h s p")
    expect(table.find(".reason")).to_contain_text("⟦")
    expect(table.find(".tally")).to_contain_text("⟦")
    assert unmarked(table) == []


@pytest.mark.parametrize(
    ("path", "loaded"),
    [("/hand?cards=AS+AD&", ".working"), ("/strategy?", ".payouts"), ("/play?stack=1H&", ".problem")],
)
def test_the_other_pages(visit, bracketed, path, loaded):
    visitor = visit(f"{path}lang=eo", server=bracketed)
    expect(visitor.find(loaded)).to_contain_text("⟦")
    assert unmarked(visitor) == []
