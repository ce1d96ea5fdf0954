import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, SOFT_17, THREE_SCREENS


@pytest.mark.parametrize("size", THREE_SCREENS, ids=str)
def test_soft_17_turns_hard(visit, size):
    table = visit(SOFT_17, size, moving=True).press("Deal")
    expect(table.totals).to_have_text("Soft 17")
    expect(table.find(".hands .badge")).to_contain_text("7 or 17")
    expect(table.find(".hands .ace-value:visible")).to_have_text("11")
    expect(table.button("Double")).to_be_enabled()

    table.press("Hit")
    expect(table.totals).to_have_text("Hard 15")
    expect(table.find(".hands .ace-value:visible")).to_have_text("1")
    expect(table.ready().button("Double")).to_be_disabled()

    table.press("Hit")
    expect(table.totals).to_have_text("Hard 17")
    expect(table.running_count).to_have_text("+1")
    expect(table.true_count).to_have_text("+0.1")


def test_a_whole_shoe_and_its_reshuffle(visit):
    table = visit("/")
    shuffled, rounds = table.find(".announcement"), 0
    while table.ready() and shuffled.is_hidden():
        legal = table.find("[data-action].legal").evaluate_all("all => all.map(b => b.dataset.action)")
        rounds += "bet" in legal
        table.keys(
            "b" if "bet" in legal else "n" if "decline" in legal else "d" if "double" in legal else "s"
        )
    assert rounds > 30
    expect(shuffled).to_contain_text("The count starts again")
    expect(table.running_count).to_have_text("0")
    expect(table.find(".shoe b")).to_have_text("312")


@pytest.mark.parametrize("moving", [True, False])
@pytest.mark.parametrize("size", THREE_SCREENS, ids=str)
def test_a_double_click_plays_once(visit, size, moving):
    table = visit(SOFT_17, size, moving)
    for name in "Deal", "Hit":
        table.double_click(table.button(name), table.ready)
    expect(table.ready().totals).to_have_text("Hard 15")
    table.page.reload()
    expect(table.totals).to_have_text("Hard 15")
    expect(table.chips).to_have_text("990")


def test_a_double_click_on_stand_leaves_the_next_split_hand_to_be_played(visit):
    table = visit("/play?stack=8S+9D+8H+10C+3S+2D+5C").press("Deal Split")
    table.double_click(table.button("Stand"), table.ready)
    expect(table.press("Hit").totals).to_have_text(["Hard 11", "Hard 15"])


def test_no_figure_runs_ahead_of_its_card(visit):
    table = visit(SOFT_17, moving=True).press("Deal").ready()
    table.page.evaluate("""() => {
      window.seen = [];
      new MutationObserver(() => seen.push([
        document.querySelectorAll(".hands .card").length,
        document.querySelector("[data-testid=hand-total]").textContent,
        document.querySelector(".shoe b").textContent,
      ].join())).observe(document.querySelector(".felt"), {subtree: true, childList: true});
    }""")
    expect(table.press("Hit").totals).to_have_text("Hard 15")
    assert list(dict.fromkeys(table.page.evaluate("seen")))[-2:] == ["3,Soft 17,308", "3,Hard 15,307"]


def test_a_split_slides_the_same_card_across(visit):
    table = visit("/play?stack=8S+9D+8H+10C+3S", moving=True).press("Deal").ready()
    eight = table.page.get_by_role("img", name="8 of hearts").element_handle()
    expect(table.press("Split").totals).to_have_text(["Hard 11", "Hard 8"])
    assert eight.evaluate("card => card.matches('.hands .hand:nth-child(2) .card')")


def test_the_result_and_the_dealers_reasons_are_shown_and_spoken(visit):
    table = visit("/play?stack=10S+10D+9H+6C+KC").press("Deal Stand")
    expect(table.find(".hands .result")).to_have_text("Win +10")
    expect(table.find(".reasons li")).to_have_text(["16: must draw", "26: dealer busts"])
    expect(table.page.get_by_role("log")).to_contain_text(
        re.compile("9 of hearts.*King of clubs.*You win 10")
    )


def test_a_disabled_button_says_why(visit):
    table = visit(SOFT_17, PHONE).press("Deal").ready()
    table.button("Split").click(force=True)
    expect(table.notice).to_have_text("You can split only two cards of equal value.")


def test_bets_are_built_from_chips_and_repeated_with_one_tap(visit):
    table = visit("/play?stack=10S+10D+9H+9C+10H+9D+9S+8C").press("Clear")
    for chip in 25, 5, 5:
        table.button(f"Add {chip}").click()
    expect(table.press("Deal Stand").find(".hands .result")).to_have_text("Push")
    expect(table.press("Deal").find(".hands .result")).to_have_text("Bet 35")


@pytest.mark.parametrize(
    ("typed", "words"),
    [(text, "whole number") for text in ("", "ten", "2.5", "-5", "1e2", "1.000", "1,5", "9" * 20)]
    + [("0", "minimum bet is 1"), ("1,000", "maximum bet is 500")],
)
def test_a_bad_bet_is_explained_and_not_placed(visit, typed, words):
    table = visit(SOFT_17)
    table.bet.fill(typed)
    table.bet.press("Enter")
    expect(table.notice).to_contain_text(words)
    expect(table.bet).to_have_value(typed)
    expect(table.chips).to_have_text("1,000")


def test_every_action_has_a_key(visit):
    rounds = "10S+AD+6H+7C 8S+AH+8H+KC 8S+9D+8H+8C+3S+9S+2C+KD"
    table = visit(f"/play?surrender=late&stack={rounds}").keys("0 3 2 Enter n r")
    expect(table.find(".hands .result")).to_have_text("Surrendered −15")
    expect(table.keys("b i").notice).to_have_text("Insurance +30")
    expect(table.keys("b p d h s").find(".hands .result")).to_have_text(["Win +60", "Win +30"])


def test_enter_deals_after_a_click_elsewhere_and_b_deals_from_the_bet_field(visit):
    table = visit("/play?stack=10S+10D+9H+9C+10H+9D+9S+8C").ready()
    table.page.get_by_role("switch", name="Hide the count").click()
    expect(table.keys("Enter s").find(".hands .result")).to_have_text("Push")
    expect(table.running_count).to_have_text("?")
    table.bet.fill("25")
    expect(table.keys("b").find(".hands .result")).to_have_text("Bet 25")


def test_the_strategy_link_keeps_the_tables_rules(visit):
    table = visit("/play?decks=1&hit_soft_17=true").ready()
    table.go_to("Strategy")
    expect(table.find(".rules-in-force")).to_contain_text("Dealer hits soft 17 · 1 deck")


def test_a_player_who_is_out_of_chips_rebuys(visit):
    table = visit("/play?stack=10S+10D+7H+9C&min_bet=100000&max_bet=100000").press("Deal Stand")
    expect(table.chips).to_have_text("0")
    expect(table.press_one("Rebuy 1,000 chips").chips).to_have_text("1,000")
    expect(table.button("Deal")).to_be_enabled()


def test_the_true_count_is_floored(visit):
    table = visit("/play?decks=1&stack=2S+9D+3H+8C").press("Deal")
    expect(table.true_count).to_have_text("+2.1")
    table = visit("/play?stack=KS+9D+QH+8C").press("Deal")
    expect(table.true_count).to_have_text("−0.4")


def test_hiding_the_count_hides_all_that_would_give_it_away(visit):
    table = visit(SOFT_17).keys("t b").tab("Edge")
    expect(table.find(".tag:visible")).to_have_text(["0", "−1", "+1"])
    expect(table.find(".trend")).to_be_visible()

    table.page.get_by_role("switch", name="Hide the count").click()

    for _ in range(2):
        for figure in table.running_count, table.true_count, table.page.get_by_test_id("edge"):
            expect(figure).to_have_text("?")
        expect(table.find(".tag:visible, .trend:visible")).to_have_count(0)
        table.page.reload()


def test_house_rules_change_between_rounds_and_a_refusal_keeps_the_form(visit):
    table = visit(SOFT_17, PHONE).press("Deal").ready().tab("Rules")
    table.page.get_by_role("combobox", name="Decks").select_option("2")
    table.page.get_by_label("Dealer hits soft 17").check()
    table.button("Apply and shuffle").click()
    expect(table.find(".form-message:visible")).to_have_text("Finish this round first.")

    table.press("Stand").ready().button("Apply and shuffle").click()
    expect(table.find(".legend")).to_contain_text("Dealer hits soft 17")
    expect(table.find(".terms")).to_contain_text("Dealer hits soft 17 · 2 decks")
    expect(table.find(".shoe b")).to_have_text("104")
    expect(table.chips).to_have_text("990")


def test_a_second_tab_follows_the_same_hand(visit):
    table = visit(SOFT_17).press("Deal")
    other = table.page.context.new_page()
    other.goto(table.page.url)
    other.get_by_role("button", name="Hit").click()
    expect(table.totals).to_have_text("Hard 15")


def test_the_page_reconnects_by_itself_after_a_crash(visit, own_server):
    table = visit(SOFT_17, server=own_server).press("Deal").ready()
    own_server.kill()
    expect(table.find(".link-state")).to_contain_text("Reconnecting")
    expect(table.button("Hit")).to_be_disabled()
    own_server.start()
    expect(table.press("Hit").totals).to_have_text("Hard 15")


@pytest.mark.parametrize("lost", ["the move", "its reply"])
def test_a_move_caught_by_a_dropped_line_is_played_exactly_once(visit, lost):
    table = visit(SOFT_17).press("Deal").ready()
    table.page.evaluate(
        """(delivered) => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (text) {
            WebSocket.prototype.send = send;
            this.onmessage = null;
            if (delivered) this.send(text);
            setTimeout(() => this.close(), 100);
          };
        }""",
        lost == "its reply",
    )
    expect(table.press("Hit").ready().totals).to_have_text("Hard 15")


def test_the_table_deals_in_a_browser_whose_language_is_not_a_valid_tag(visit):
    table = visit("about:blank")
    table.page.add_init_script("Object.defineProperty(navigator, 'language', {value: 'C'})")
    table.page.goto(SOFT_17)
    expect(table.press("Deal").totals).to_have_text("Soft 17")
    table.page.goto("/history")
    expect(table.find("[name=decimal][value=point]")).to_be_checked()
