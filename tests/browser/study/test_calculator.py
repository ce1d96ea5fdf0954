from playwright.sync_api import expect

from tests.browser.pages import PHONE


def field(visitor):
    return visitor.page.get_by_role("textbox", name="Cards")


def test_typed_cards_show_their_working_and_survive_a_reload(visit):
    visitor = visit("/hand")
    field(visitor).fill("as ad, AH 8c")
    expect(visitor.totals).to_have_text("Soft 21")
    visitor.page.reload()
    sums = ["11 + 11 + 11 + 8 = 41", "11 + 11 + 1 + 8 = 31", "11 + 1 + 1 + 8 = 21"]
    expect(visitor.find(".working b")).to_have_text(sums)
    expect(visitor.find(".facts b")).to_have_text(["4", "1", "2"])


def test_cards_are_tapped_in_and_undone_on_a_phone(visit):
    visitor = visit("/hand", PHONE)
    visitor.button("Ace of spades").click()
    visitor.page.get_by_role("radio", name="hearts").check()
    visitor.button("10 of hearts").click()
    expect(visitor.totals).to_have_text("Blackjack")
    expect(visitor.press("Undo").totals).to_have_text("Soft 11")
    expect(visitor.press("Clear").find(".empty")).to_be_visible()
    expect(visitor.press("Undo").totals).to_have_text("Soft 11")
    visitor.press("Clear")


def test_an_error_keeps_what_was_typed_and_goes_once_it_is_mended(visit):
    visitor = visit("/hand")
    expect(visitor.press("Calculate").page.get_by_role("alert")).to_contain_text("No cards")
    field(visitor).fill("KS KS")
    expect(visitor.page.get_by_role("alert")).to_contain_text('Card 2, "KS", is one too many')
    visitor.page.get_by_label("Decks").select_option("2")
    expect(visitor.totals).to_have_text("Hard 20")


def test_it_says_so_when_the_server_cannot_be_reached(visit):
    visitor = visit("/hand")
    visitor.page.context.set_offline(True)
    field(visitor).fill("AS")
    expect(visitor.page.get_by_role("alert")).to_contain_text("cannot be reached")


def test_a_link_whose_decks_are_no_number_asks_for_them(visit):
    expect(visit("/hand?cards=AS&decks=two").page.get_by_role("alert")).to_have_text(
        "Choose the number of decks."
    )


def test_a_slow_answer_does_not_leave_the_last_hands_total_on_show(visit):
    visitor = visit("/hand?cards=AS+6D")
    expect(visitor.totals).to_have_text("Soft 17")
    visitor.page.route("**/api/v1/hand*", lambda unanswered: None)
    field(visitor).fill("KS 6D")
    expect(visitor.totals).to_be_hidden()
    visitor.page.unroute("**/api/v1/hand*")
    expect(visitor.press("Calculate").totals).to_be_visible()
    expect(visitor.totals).to_have_text("Hard 16")
