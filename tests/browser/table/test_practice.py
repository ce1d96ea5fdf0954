from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_SCREEN, FOUR_HANDS, LAPTOP, PHONE, PROJECTOR, overlap

LOW_ROUND = "5S+6D+6H+5C+6S"
TWO_LOW_ROUNDS = f"/play?stack={LOW_ROUND}+{LOW_ROUND}+10S+3D+2H+9C"
# The player splits to four hands, one bot to three, and another draws seven cards.
FULL_TABLE = (
    "/play?seed=1&stack=8S+8S+AS+2S+10D+5C+KS+9D+8H+8H+KH+3H+6D+6C+QS+10C+8D+8C+10S+10H+KD+QD"
    "+3C+10H+8D+2C+9C+JC+2D+AD+4D+3D+5S"
)


def choose(table, **choices):
    table.tab("Practice")
    for name, label in choices.items():
        table.find(f".practice-form [name={name}]").select_option(label=label)
    return table


def back(table):
    if table.button("Back to the table").is_visible():
        table.button("Back to the table").click()
    return table


@pytest.mark.parametrize("size", EVERY_SCREEN, ids=str)
def test_a_full_table_fits_with_every_card_on_the_felt(visit, size):
    table = choose(visit(FULL_TABLE, size).ready(), bots="6")
    expect(table.find(".other")).to_have_count(6)
    back(table).press("Deal Split Split Split Stand Stand Stand Stand").ready()

    shoe_left = int(table.find(".shoe b").inner_text())
    assert len(table.boxes(".felt .card")) == 312 - shoe_left
    pieces = table.boxes(".felt :is(.fan, .badge, .result, .reasons, .circle, .balance, .pile)")
    assert not [pair for pair in combinations(pieces, 2) if overlap(*pair)]
    assert all(box["left"] >= 0 and box["right"] <= size[0] for box in pieces)
    assert table.overflow() == [0, 0]
    expect(table.totals).to_have_count(4)
    expect(table.find(".narration")).to_contain_text("Otter")


def test_six_bots_can_be_counted_from_the_back_row(visit):
    table = choose(visit(FULL_TABLE, PROJECTOR).ready(), bots="6")
    expect(table.find(".other")).to_have_count(6)
    table.press("Deal Stand").ready()

    assert min(box["height"] for box in table.boxes(".felt .card-body")) >= 180
    assert min(box["height"] for box in table.boxes(".other-total")) >= 48
    # The corner with the rank takes the first three tenths of a card.
    assert min(box["width"] / box["height"] for box in table.boxes(".other .card")) >= 0.3 * 5 / 7
    pieces = table.boxes(".felt :is(.fan, .badge, .result, .reasons, .circle, .balance, .pile, .seat-name)")
    assert not [pair for pair in combinations(pieces, 2) if overlap(*pair)]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=str)
def test_a_missed_count_is_dealt_again_with_its_tags(visit, size):
    table = visit(TWO_LOW_ROUNDS, size).keys("c").press("Deal Stand Deal Stand")
    expect(table.notice).to_have_text("What is the running count?")
    assert table.accessibility_faults() == []
    table.page.keyboard.type("ten\n")
    expect(table.notice).to_contain_text("not a number")
    table.page.keyboard.press("Backspace")
    table.press("9 Minus Check")

    expect(table.notice).to_have_text("You said −9. The count is +10.")
    expect(table.find(".recount-cards .tag")).to_have_text(["+1"] * 10)
    expect(table.find(".recount-cards .tag").last).to_be_visible()
    expect(table.find(".recount-cards b").last).to_have_text("+10")
    assert table.accessibility_faults() == []
    table.button("Play on").click()
    expect(table.press("Deal").totals).to_have_text(["Hard 12"])


def test_a_right_count_or_a_skip_gives_the_buttons_back(visit):
    table = visit(TWO_LOW_ROUNDS).keys("c b s b s")
    table.press("Skip")
    expect(table.button("Deal")).to_be_visible()
    table.page.reload()
    expect(table.notice).to_have_text("What is the running count?")
    table.page.keyboard.type("+10\n")
    expect(table.notice).to_have_text("Yes, +10. Right so far: 1 of 1.")
    expect(table.keys("b").totals).to_have_text(["Hard 12"])


def test_an_unbalanced_system_shows_no_true_count_and_halves_show_as_halves(visit):
    table = choose(visit("/play?stack=7H+5D+7S+KC").press("Deal").ready(), system="Red 7")
    expect(table.running_count).to_have_text("−10")
    expect(table.true_count).to_be_hidden()
    choose(table, system="Wong Halves")
    expect(table.running_count).to_have_text("+2.5")
    expect(table.true_count).to_have_text("+0.4")


def test_the_coach_grades_by_index_and_by_ramp(visit):
    table = choose(visit(f"{TWO_LOW_ROUNDS}&decks=4").ready(), standard="Index plays")
    table.page.get_by_label("Grade bets by a ramp").check()
    ramp = table.page.get_by_label("Count:units")
    ramp.fill("1:1, 2:x")
    ramp.press("Enter")
    expect(table.find(".practice-form .form-message")).to_contain_text('"2:x" is not a count')
    expect(ramp).to_have_value("1:1, 2:x")
    ramp.fill("2:3;1:1")
    ramp.press("Tab")
    expect(ramp).to_have_value("1:1, 2:3")
    assert table.accessibility_faults() == []

    table.press("Deal Stand Deal Stand Deal")
    expect(table.find(".coach-line")).to_contain_text("The ramp bet 30, not 10.")
    expect(table.press("Hit").find(".coach-line")).to_contain_text("The index called for Stand.")


def test_play_goes_on_while_a_list_is_stopped_and_is_graded_once_it_is_made(visit, own_lists, own_server):
    table = visit("/play?stack=9S+AD+7H+9C", server=own_server).ready()
    table.page.route("**/indices/progress*", lambda route: route.fulfill(json={"progress": 0.25}))
    choose(table, system="KO", standard="Index plays")
    expect(table.find(".index-wait progress")).to_have_attribute("value", "0.25")
    assert table.accessibility_faults() == []

    table.press("Stop Deal").ready().press_one("Insure for 5")
    expect(table.find(".coach-line")).to_contain_text("The coach is waiting for its index plays.")
    expect(table.find(".ungraded b")).to_have_text("1")
    expect(table.find(".index-wait")).to_have_attribute("data-state", "stopped")
    table.page.reload()
    expect(table.ready().tab("Practice").find(".index-wait")).to_have_attribute("data-state", "stopped")

    table.page.unroute("**/indices/progress*")
    table.press_one("Work them out")
    expect(table.find(".coach-line")).to_contain_text("The index called for")
    expect(table.find(".reason")).to_contain_text("The running count is −20.")
    expect(table.find("#coach .coach-status")).to_have_text("Index plays · Worked out for these rules and KO")
    expect(table.find(".ungraded b")).to_have_text("0")
    expect(table.find(".index-wait")).to_be_hidden()
    expect(table.find(".index-plays").get_by_text("Worked out for these rules and KO.")).to_be_visible()

    table.page.get_by_role("link", name="See the list").click()
    expect(table.find("main")).to_contain_text("Worked out for these rules and KO")


def test_bots_wait_for_the_end_of_a_round(visit):
    table = choose(visit(FOUR_HANDS).press("Deal").ready(), bots="2")
    expect(table.find(".practice-form .form-message")).to_have_text("Finish this round first.")
    expect(table.find("[name=bots]")).to_have_value("0")


def test_a_phone_reaches_every_page_from_the_menu(visit):
    table = visit("/", PHONE).ready().press("Menu")
    assert min(box["height"] for box in table.boxes("nav a")) >= 44
    assert table.accessibility_faults() == []
    table.page.get_by_role("link", name="Calculator").click()
    expect(table.find("h1")).to_have_text("Hand calculator")


def test_the_back_row_can_read_four_hands_beside_six_bots(visit):
    table = choose(visit(FULL_TABLE, PROJECTOR).ready(), bots="6")
    expect(table.find(".other")).to_have_count(6)
    table.press("Deal Split Split Split Stand Stand Stand Stand").ready()

    assert min(box["height"] for box in table.boxes(".felt .card-body")) >= 180
    assert min(box["height"] for box in table.boxes(".other-total, .badge-total")) >= 48


def test_the_back_row_can_read_the_cards_of_a_missed_count(visit):
    table = visit(TWO_LOW_ROUNDS, PROJECTOR).keys("c b s b s")
    table.page.get_by_role("textbox", name="Running count").fill("3")
    expect(table.press("Check").find(".recount-cards li")).to_have_count(10)

    cards = table.boxes(".recount-cards .card-body")
    assert min(box["height"] for box in cards) >= 180
    assert not [pair for pair in combinations([*cards, *table.boxes(".felt")], 2) if overlap(*pair)]
    assert table.overflow() == [0, 0]
