import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE

SOFT_18 = "/play?stack=AS+9D+7H+10C+3S"


def choose(table, name):
    table.page.get_by_role("radio", name=name).check()


def test_a_mistake_is_explained_priced_and_added_to_the_summary(visit):
    table = visit(SOFT_18).press("Deal").ready()
    expect(table.find(".explanation")).to_be_hidden()

    explanation = table.press("Stand").find(".explanation")

    expect(explanation).to_contain_text("Hit was better, by 0.84 chips.")
    expect(explanation).to_contain_text("Soft makes the difference")
    expect(explanation.locator(".amount")).to_have_text(["−0.98", "−1.83", "−2.85"])
    expect(explanation.locator(".endings td:visible")).to_have_text(["12%", "12%", "35%", "12%", "6%", "23%"])
    expect(table.page.get_by_test_id("edge")).to_have_text("−0.57%")
    table.page.reload()
    expect(table.tab("Edge").find(".summary td")).to_have_text(["−0.04", "−0.84", "0.00", "−9.12", "−10.00"])
    expect(table.find(".trend tbody tr > *")).to_have_text(["0", "0.0", "−0.40%", "4", "−0.4", "−0.57%"])


def test_before_mode_advises_and_off_is_silent(visit):
    table = visit(SOFT_18).ready()
    choose(table, "Before I act")
    expect(table.press("Deal").find(".explanation .verdict")).to_have_text("The play: Hit.")
    choose(table, "Off")
    expect(table.find(".explanation")).to_be_hidden()
    expect(table.page.get_by_test_id("edge")).to_be_hidden()


def test_advice_stands_on_the_felt_beside_an_offer_of_insurance(visit):
    table = visit("/play?stack=10S+AD+6H+7C", PHONE).ready().tab("Coach")
    choose(table, "Before I act")
    expect(table.press("Deal").find(".coach-line")).to_contain_text("The play: No insurance.")
    expect(table.keys("i").find(".coach-line")).to_be_visible()
    expect(table.notice).to_have_text("Insurance −5")


def test_a_review_says_which_hand_it_is_about(visit):
    table = visit("/play?stack=8S+9D+8H+10C+2S+3D+4H+5C").press("Deal Stand")
    expect(table.find(".explanation h2")).to_have_text("You had 8,8 against 9")
    expect(table.press("Deal").find(".explanation h2")).to_have_text("Earlier: 8,8 against 9")


def test_the_standard_changes_the_grade(visit):
    table = visit("/play?decks=1&stack=4S+10D+5H+7C+7S+2S").press("Deal Hit Hit")
    expect(table.find(".explanation .verdict")).to_have_text("Hit was right.")
    expect(table.find(".disagreement")).to_contain_text("Basic strategy says hit")
    table.tab("Practice").page.get_by_label("Grade plays by").select_option(label="This exact shoe")
    table.tab("Coach")
    expect(table.find(".explanation .verdict")).to_have_text(re.compile("Stand was better"))


def test_on_a_phone_the_verdict_is_on_the_felt_and_the_reason_is_under_the_table(visit):
    table = visit(SOFT_18, PHONE).press("Deal Hit")
    expect(table.find(".coach-line .verdict").first).to_have_text("Hit was right.")
    table.press("Why?")
    expect(table.find(".reason")).to_be_in_viewport()
    assert table.boxes(".panel")[0]["top"] >= table.boxes(".controls")[0]["bottom"]
