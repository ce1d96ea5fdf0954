"""What the table and its history say about things that would otherwise pass without a word."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.browser.table.test_friends import enter
from tests.live.test_absence import QUICK_ROLL
from tests.support.servers import Server


def test_a_host_who_was_gone_is_played_past_and_finds_the_way_back(visit, tmp_path):
    with Server(tmp_path, prelude=QUICK_ROLL) as server:
        host = enter(visit("/friends", PHONE, server=server), "Ada", "Open the table").ready().tab("Options")
        host.page.get_by_label("Time for a turn").select_option(label="No limit")
        guest = enter(visit(host.page.url, server=server), "Bo", "Join").ready()
        host.page.goto("/")
        expect(guest.notice).to_have_text("You are the host now.")
        expect(guest.press("Deal").totals).to_have_count(1)

        host.page.reload()
        expect(host.find(".way-back")).to_contain_text("You were timed out.")
        assert (host.ready().accessibility_faults(), host.overflow()) == ([], [0, 0])
        host.page.get_by_role("link", name="Back to your friends’ table").click()
        expect(host.notice).to_have_text("Time ran out, so you sat out.")
        expect(guest.notice).not_to_have_text("You are the host now.")


def test_the_start_of_an_unbalanced_count_is_given_while_it_is_hidden(visit):
    table = visit("/play?stack=KS+KD+QH+QC+KS+KD+QH+QC").ready().tab("Practice")
    expect(table.find(".count-start")).to_be_hidden()
    table.page.get_by_label("Counting system").select_option(label="KO")
    expect(table.find("[data-system=ko]")).to_contain_text("it starts this shoe at −20")
    table.find(".hide-count").click()
    expect(table.running_count).to_have_text("?")
    expect(table.find(".count-start")).to_have_text("Starts at −20", use_inner_text=False)
    expect(table.press("Deal Stand Deal Stand").notice).to_contain_text("It began at −20.")


def test_insurance_that_cannot_be_paid_for_is_named(visit):
    table = visit("/play?max_bet=100000&stack=10S+AD+9H+7C+10S+AD+9H+KC").ready()
    table.bet.fill("800")
    expect(table.press("Deal").notice).to_have_text("Too few chips were left for insurance.")
    expect(table.press("Stand").chips).to_have_text("1,800")
    table.bet.fill("10")
    expect(table.press("Deal").notice).to_contain_text("Insure, or not?")


def test_history_opens_the_linked_table_and_names_each_play(visit):
    table = visit("/").ready()
    rounds = "10S+10D+6H+9C", "6S+6D+5H+10C+9S+10H", "8S+7D+8H+10C+10S+10H", "10S+AD+10H+7C"
    table.page.goto(f"/play?surrender=late&stack={'+'.join(rounds)}")
    table.ready().press("Deal Surrender Deal Double Deal Split Stand Stand Deal").press_one("Insure for 5")
    expect(table.find(".coach-line")).to_contain_text("Declining insurance was better")
    expect(table.press("Stand").chips).to_have_text("1,040")

    table.go_to("History")
    expect(table.find(".rounds .held")).to_contain_text(
        ["Hard 20 ·", "Split: Hard 18, Hard 18", "Hard 20 (doubled)", "Hard 16 (surrendered)"]
    )
    expect(table.find(".rounds .terms").first).to_contain_text("Insured for 5")
