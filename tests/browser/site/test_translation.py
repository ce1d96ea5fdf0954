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
    [
        ("/hand?cards=AS+AD&", ".working"),
        ("/strategy?", ".payouts"),
        ("/play?stack=1H&", ".problem"),
        ("/friends?", "h1"),
        ("/class?", "h1"),
        ("/join?", "h1"),
    ],
)
def test_the_other_pages(visit, bracketed, path, loaded):
    visitor = visit(f"{path}lang=eo", server=bracketed)
    expect(visitor.find(loaded)).to_contain_text("⟦")
    assert unmarked(visitor) == []


_IN_SCRIPTS = """async () => {
  const script = new URL("../../js/lib/language.js", document.styleSheets[0].href);
  const { _, ngettext, pgettext } = await import(script);
  return [
    ...[1, 0, 1.5, 101].map((count) => ngettext("%(count)s student", "%(count)s students", count)),
    pgettext("result of a hand", "Win"),
    _("Win"),
    _("%(share)s%% of %(name)s", { share: 2.5, name: "%(share)s $&" }),
  ];
}"""


def test_scripts_have_plurals_contexts_and_local_numbers(visit, bracketed):
    written = visit("/hand?lang=eo", server=bracketed).page.evaluate(_IN_SCRIPTS)
    assert written[:4] == ["⟦1 student⟧", "⟦0 students⟧", "⟦1,5 students⟧", "⟦101 students⟧"]
    assert written[4:] == ["⟦Win⟧", "Win", "2,5% of %(share)s $&"]
