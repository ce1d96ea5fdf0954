"""The history page, a round's replay, the export and the erasure."""

import csv
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import FOUR_HANDS, PHONE, PROJECTOR, SIDEWAYS, THREE_SCREENS, Visitor
from tests.browser.translation import unmarked
from tests.support.servers import Player

# Standing on soft 18 against a 9, a sound hand, and then no split of 8,8.
THREE_ROUNDS = "/play?hit_soft_17=true&stack=AS+9D+7H+10C+10S+6D+KH+QC+9C+8S+7D+8H+KC"


@pytest.fixture
def played(visit, lan_server):
    """Opens a staged table, plays it over a socket of its own, and goes to the history."""

    def play(link=THREE_ROUNDS, actions="bet stand " * 3, server=None, **looks):
        visitor = visit(link, server=server, **looks)
        visitor.player = sit_beside(visitor, server or lan_server).play(actions)
        visitor.page.goto("/history?lang=eo" if "lang=eo" in link else "/history")
        return visitor

    return play


def sit_beside(visitor, server):
    [cookie] = [each for each in visitor.page.context.cookies() if each["name"] == "soft17"]
    table_id = visitor.find(".room").get_attribute("data-table")
    server.players.append(
        Player(server, {"socket": f"/api/v1/tables/{table_id}/socket", "token": cookie["value"]})
    )
    return server.players[-1]


def numbers(visitor):
    return visitor.find(".rounds .number")


def open_round(visitor, number):
    numbers(visitor).get_by_text(str(number), exact=True).click()
    expect(visitor.find(".stops")).to_be_visible()
    return visitor


def test_a_new_browser_has_an_empty_history_and_is_given_no_cookie(visit):
    history = visit("/history", PHONE)
    expect(history.find(".empty")).to_be_visible()
    assert history.page.context.cookies() == []
    assert history.accessibility_faults() == []


def test_the_figures_and_charts_leave_a_rebuy_out(played):
    stack = "10S+10D+9H+KC+10H+10C+9S+KD+KS+6D+QH+QC+9C"
    history = played(f"/play?stack={stack}", "")
    expect(history.find(".empty")).to_be_visible()
    history.player.play("bet stand bet stand rebuy", bet=50000).play("bet stand")
    history.page.reload()
    expect(history.find(".figures b")).to_have_text(["3", "−990", "1,010", "2,000", "100.0%", "0"])
    expect(history.find(".result-chart tbody td:last-child")).to_have_text(["0", "−500", "−1,000", "−990"])
    expect(history.find(".flawless")).to_be_visible()


def test_the_list_and_the_replay_name_each_spot(played):
    history = played("/play?stack=9S+AH+10S+AD+9H+KH+6H+7C+10H+8H", "")
    history.player.send("bet", amounts=[1000, 2000, 3000])
    history.player.play("decline split stand stand stand")
    history.page.reload()
    expect(history.find(".rounds .held")).to_have_text(
        "Spot 1, split: Hard 19, Hard 17 → 0\nSpot 2: Blackjack → +30\nSpot 3: Hard 16 → −30\nDealer: 18"
    )
    expect(history.find(".rounds .terms")).to_contain_text("Bet 10 + 20 + 30,")
    expect(open_round(history, 1).find(".stops span")).to_have_text(
        [
            "Bet",
            "Insurance for 3 spots",
            "9,9 against A on spot 1",
            "Hard 19 against A on spot 1",
            "Hard 17 against A on spot 1",
            "Hard 16 against A on spot 3",
            "Result",
        ]
    )


def test_the_weak_cells_start_a_drill_under_the_tables_rules(played):
    history = played()
    expect(history.find("td[data-state=weak]")).to_have_count(2)
    expect(history.find("[data-kind=soft] tr:has(th:text-is('18')) td").nth(7)).to_contain_text(
        "1 of 1 wrong"
    )
    with history.page.expect_response("**/drills?*") as opened:
        history.page.get_by_role("link", name="Drill your weak cells").click()
    assert opened.value.status == 200
    assert parse_qs(urlsplit(opened.value.url).query)["cells"] == ["pair 8:7,soft 18:9"]
    expect(history.find(".terms")).to_contain_text("Basic strategy · Dealer hits soft 17")


def test_rounds_are_paged_filtered_and_found_by_number(played):
    history = played()
    history.page.get_by_role("switch").check()
    expect(numbers(history)).to_have_text(["3", "1"])
    open_round(history, 3).page.get_by_role("link", name="Previous round").click()
    expect(history.find("h1")).to_have_text("Round 1")

    while history.player.view["round"] < 12 or history.player.view["phase"] != "betting":
        history.player.play(history.player.view["legal"][0])
    history.page.goto("/history")
    history.press("Older")
    expect(numbers(history)).to_have_text(["2", "1"])
    open_round(history, 2).page.go_back()
    expect(numbers(history)).to_have_text(["2", "1"])
    expect(history.press("Newer").find(".pager p")).to_have_text("Rounds 3 to 12")

    for typed in "", "0", "13", "1.5", "-2", "seven":
        history.find("#jump").fill(typed)
        expect(history.press("Replay").find("#jump-problem")).to_have_text("Type a number from 1 to 12.")
    history.find("#jump").fill(" #\uff17 ")
    expect(history.press("Replay").find("h1")).to_have_text("Round 7")


@pytest.mark.parametrize("moving", [False, True])
def test_a_round_is_replayed_forwards_and_back(played, moving):
    replay = open_round(played(moving=moving), 1)
    hole, keyboard = replay.find(".dealer .card").nth(1), replay.page.keyboard
    expect(replay.notice).to_contain_text("You chose: Stand. Hit was better")
    expect(replay.find(".reason")).not_to_be_empty()
    expect(replay.find(".standard")).to_have_text("Graded against basic strategy.")
    expect(replay.running_count).to_have_text("−1")

    expect(replay.press("Next").running_count).to_have_text("−2")
    expect(hole).to_have_attribute("data-code", "10C")
    expect(replay.press("Back").running_count).to_have_text("−1")
    expect(hole).to_have_attribute("data-code", "")
    keyboard.press("Home")
    expect(replay.find(".felt .card")).to_have_count(0)
    expect(replay.button("Back")).to_be_disabled()
    for _ in range(3):
        keyboard.press("ArrowRight")
    expect(replay.find(".felt .card")).to_have_count(3)
    for _ in range(2):
        keyboard.press("Shift+ArrowRight")
    expect(replay.notice).to_have_text("The round is over: −10.")
    expect(replay.chips).to_have_text("990")


def test_splits_bots_another_system_and_a_ramp_are_replayed(played):
    history = played(FOUR_HANDS, "bet split split split hit hit hit hit stand double hit stand")
    history.player.send("set_bots", bots=6)
    history.player.send("set_settings", settings={"system": "ko", "ramp": "1:2"})
    history.player.play("bet")
    while legal := {"stand", "decline"} & set(history.player.view["legal"]):
        history.player.play(legal.pop())

    replay = open_round(history, 1)
    expect(replay.find(".stops li")).to_have_count(13)
    replay.page.keyboard.press("End")
    expect(replay.totals).to_have_count(4)
    replay.find(".stops button").nth(1).click()
    expect(replay.totals).to_have_text(["Hard 16"])

    replay.page.reload()
    replay.page.get_by_role("link", name="Next round").click()
    expect(replay.find(".system")).to_have_text("KO")
    expect(replay.true_count).to_be_hidden()
    expect(replay.find(".other")).to_have_count(6)
    replay.page.get_by_role("slider").fill("0")
    expect(replay.notice).to_have_text("The ramp bet 20, not 10.")
    expect(replay.find(".bet-reason")).to_contain_text("At a running count of")


def test_the_own_game_comes_first_and_the_others_can_be_chosen(played):
    history = played()
    for path in ["/"] + ["/play?decks=2"] * 6:
        history.page.evaluate("path => fetch(path)", path)
    history.page.reload()
    expect(history.find(".history > header")).to_contain_text("A table from a link")
    expect(numbers(history)).to_have_count(3)
    history.find(".tables summary").click()
    expect(history.find(".tables a").first).to_contain_text("Your own game")
    history.button("Show older tables").click()
    expect(history.find(".tables a")).to_have_count(8)
    history.find(".tables a").last.click()
    expect(numbers(history)).to_have_count(3)


def test_the_export_is_saved_in_either_notation(played):
    history = played()
    for mark, delimiter in ("1.5", ","), ("1,5", ";"):
        history.page.get_by_role("radio", name=mark).check()
        with history.page.expect_download() as saved:
            history.button("Export as CSV").click()
        with saved.value.path().open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter=delimiter))
        assert [(row["cards"], row["net"]) for row in rows] == [
            ("AS 7H", "-10"),
            ("10S KH", "10"),
            ("8S 8H", "-10"),
        ]


def test_erasing_asks_first_and_leaves_nothing_in_the_browser(played):
    history = played(size=PHONE)
    context = history.page.context
    table = Visitor(context.new_page())
    table.page.goto(f"/table/{history.find('.history').get_attribute('data-table')}")
    table.ready().page.evaluate("localStorage.setItem('soft17.preferences', '{}')")
    expect(numbers(history)).to_have_count(3)

    history.button("Erase my data").click()
    assert history.accessibility_faults() == []
    expect(history.button("Keep my data")).to_be_enabled()
    history.page.keyboard.press("Enter")
    expect(history.find("dialog")).to_be_hidden()

    history.button("Erase my data").click()
    history.page.route("**/erase?*", lambda route: route.abort(), times=1)
    history.button("Erase everything").click()
    expect(history.find(".your-data .problem")).to_contain_text("did not finish")
    history.button("Erase my data").click()
    history.button("Erase everything").click()
    expect(history.page.get_by_role("heading", name="Your data is erased")).to_be_focused()
    expect(table.find(".room")).to_have_attribute("data-link", "gone")
    assert (context.cookies(), history.page.evaluate("localStorage.length")) == ([], 0)
    assert history.accessibility_faults() == []
    history.page.reload()
    expect(history.find(".empty")).to_be_visible()


def test_it_says_when_it_is_offline_behind_or_asked_for_no_round(played):
    history = played()
    expect(numbers(history)).to_have_count(3)
    table_id = history.find(".history").get_attribute("data-table")
    overview = f"**/api/page/history/{table_id}?*"
    history.page.route(overview, lambda route: route.abort(), times=1)
    history.page.reload()
    expect(history.find(".trouble")).to_contain_text("cannot be reached")

    behind = {"catching_up": [0, 3000], "rules": history.player.view["rules"], "over_time": [], "cells": []}
    history.page.route(overview, lambda route: route.fulfill(json=behind), times=1)
    history.button("Try again").click()
    expect(history.find(".history > .news")).to_contain_text("0 of 3,000")
    expect(numbers(history)).to_have_count(3)
    expect(history.find(".history > .news")).to_be_empty()

    history.page.goto(f"/history/{table_id}/rounds/4")
    expect(history.find(".trouble span")).to_have_text("You have not finished a round 4 at this table.")


@pytest.mark.parametrize("size", [*THREE_SCREENS, SIDEWAYS])
def test_both_pages_fit_and_are_accessible(played, size):
    visitor = played(size=size)
    expect(numbers(visitor)).to_have_count(3)
    for check in lambda: visitor, lambda: open_round(visitor, 1):
        assert check().accessibility_faults() == []
        assert visitor.overflow()[0] == 0
        assert size != PROJECTOR or visitor.smallest_text() >= 28
    for box in visitor.boxes(".stepper button, .felt, .count"):
        assert box["bottom"] <= size[1]
        assert box["height"] >= 44


def test_every_text_is_marked_for_translation(played, bracketed):
    history = played(f"{THREE_ROUNDS}&lang=eo", server=bracketed)
    expect(history.find(".pager p")).to_contain_text("⟦")
    address = history.find(".rounds a").last.get_attribute("href")
    assert unmarked(history) == []
    history.page.goto(address)
    expect(history.find(".reason")).to_contain_text("⟦")
    assert unmarked(history) == []


def test_a_projector_shows_all_of_the_coachs_reasons_in_a_long_round(played):
    actions = "bet split split split hit hit hit hit stand double hit stand"
    replay = open_round(played(f"{FOUR_HANDS}&surrender=late", actions, size=PROJECTOR), 1)
    for stop in replay.find(".stops button").all():
        stop.click()
        expect(stop).to_have_attribute("aria-current", "true")
        assert replay.find(".commentary").evaluate("panel => panel.scrollHeight - panel.clientHeight") == 0
