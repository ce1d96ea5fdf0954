"""A field gives the number that was meant, or says why it cannot. Browser and page differ in language."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

ANYWHERE = {
    "25": ["25,00", "25.00", "25,-", "$25", "25,00 €", " +25 ", "２５", "\u200e25\xa0"],  # noqa: RUF001
    "1000": ["1 000", "1\u202f000", "1'000", "1’000", "1.000,00", "1,000.00", "1000,000"],
    "1000000": ["1.000.000", "1,000,000", "1 000 000"],
}
NOWHERE = ["", "2,50", "2.50", "−25", "2 5", "1,00,0", "1.000 000", "1e3", "0x19", "10²", "ten", "9" * 30]


def enter(field, typed):
    field.fill(typed)
    field.blur()
    return field


def applied(table):
    """The rules in force, which the link to their chart holds."""
    table.find(".rules-form footer button").click()
    expect(table.find(".rules-form .form-message")).to_have_attribute("data-tone", "plain")
    expect(table.find(".rules-form .form-message")).not_to_be_empty()
    return dict(parse_qsl(urlsplit(table.find("nav [href^='/strategy']").get_attribute("href")).query))


@pytest.mark.parametrize(
    ("language", "locale", "thousand", "doubtful"),
    [("en", "de-DE", "1,000", "1.000"), ("de", "en-US", "1.000", "1,000"), ("it", "de-CH", "1.000", "1,000")],
)
def test_rules_and_bets_are_read_as_they_were_meant(visit, language, locale, thousand, doubtful):
    table = visit(f"/play?reshuffle_below=0.33333&seed=1&lang={language}", locale=locale).ready()
    table.find("#tab-rules").click()
    most, complaint = table.find("[name=max_bet]"), table.find(".rules-form").get_by_role("alert")

    for meant, ways in ANYWHERE.items():
        assert [enter(most, typed).input_value() for typed in ways] == [meant] * len(ways)
    for typed in NOWHERE:
        assert (enter(most, typed).input_value(), most.get_attribute("aria-invalid")) == (typed, "true")
    most.fill(doubtful)
    most.press("Enter")
    expect(complaint).to_contain_text(f"{doubtful} ")
    expect(complaint).to_contain_text(" 1000")

    most.fill(thousand)
    table.find("[name=min_bet]").fill("25,00")
    rules = applied(table)
    assert (rules["min_bet"], rules["max_bet"], rules["reshuffle_below"]) == ("2500", "100000", "0.33333")

    bet = table.ready().find("[name=bet]")
    bet.fill(doubtful)
    bet.press("Enter")
    expect(table.notice).to_contain_text(" 1000")
    bet.fill(thousand)
    bet.press("Enter")
    expect(table.chips).to_have_text("0")


def test_the_lab_reads_german_numbers_and_its_link_means_the_same_in_english(visit):
    lab = visit("/lab?experiment=compare&rounds=1000&lang=de")
    b = lab.find("[data-side=b]")
    b.locator("summary").click()
    typed = {"bankroll": "2.500", "sit_out_below": "−1", "reshuffle_below": "12,5 %", "ramp": "1:0,5; 2:1,5"}
    for name, text in (typed | {"max_bet": "2,50"}).items():
        b.locator(f"[name={name}]").fill(text)
    b.locator("summary").click()

    lab.press("Starten")
    expect(b.locator("[name=max_bet]")).to_be_focused()
    expect(lab.page.get_by_role("alert")).to_contain_text("ganze Zahl")
    b.locator("[name=max_bet]").fill("1.000")
    expect(lab.press("Starten").find(".verdict")).to_be_visible()

    english = visit(lab.page.url).find("[data-side=b]")
    shown = [english.locator(f"[name={name}]").input_value() for name in (*typed, "max_bet")]
    assert shown == ["2500", "-1", "12.5", "1:0,5; 2:1,5", "1000"]


def test_practice_names_a_doubt_and_keeps_its_ramp_while_grading_is_off(visit):
    table = visit("/play").ready().tab("Practice")
    grading, ramp = table.page.get_by_label("Grade bets by a ramp"), table.page.get_by_label("Count:units")
    message = table.find(".practice-form .form-message")
    grading.dblclick()
    for field, typed in (ramp, "1:1,5:1.000"), (table.page.get_by_label("Chips in a unit"), "2.000"):
        enter(field, typed)
        expect(message).to_contain_text(f"{typed[-5:]} could mean")

    expect(enter(ramp, "1:1; 3:2,5")).to_have_value("1:1, 3:2.5")
    grading.uncheck()
    expect(ramp).to_be_hidden()
    grading.check()
    expect(ramp).to_be_visible()
    expect(ramp).to_have_value("1:1, 3:2.5")


def test_history_names_a_doubt_about_a_rounds_number(visit):
    table = visit("/play?stack=AS+9D+KH+9C").ready()
    expect(table.press("Deal").chips).to_have_text("1,015")
    table.page.goto("/history")
    table.find("#jump").fill("1.000")
    expect(table.press("Replay").find("#jump-problem")).to_contain_text("1.000 could mean 1 or 1000")


def test_a_drills_options_stay_open_until_their_number_can_be_read(visit):
    drill = visit("/drills?drill=true-count&lang=de")
    drill.find(".open-options").click()
    share = drill.find("[name=reshuffle_below]")
    enter(share, "2,50")
    drill.find(".drill-options .done").click()
    expect(share).to_be_focused()
    expect(drill.find(".field-problem")).to_have_text("Gib eine Zahl von 10 bis 100 ein.")

    share.fill("33,5")
    drill.find(".drill-options .done").click()
    expect(share).to_be_hidden()
    drill.page.wait_for_url("**reshuffle_below=0.335*")
