"""From the lab's search for a ramp to a table that grades bets by it."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, SIDEWAYS
from tests.browser.translation import unmarked
from tests.support.servers import Server

FOUND = "/lab?experiment=ramp&decks=2&system=hi-opt-2&sit_out=true&rounds=3000000&seed=1"


def finished(lab):
    expect(lab.find(".experiment")).to_have_attribute("data-state", "ended")
    return lab


def test_one_press_takes_a_ramp_to_a_new_table_which_grades_bets_by_it(visit):
    player = visit("/").ready()
    expect(player.chips).to_have_text("1,000")
    player.page.goto("/lab?experiment=ramp&rounds=4000000&decks=2")
    player.page.get_by_label("Spread").fill("8")
    player.page.get_by_label("Index plays").check()
    player.page.get_by_label("Counting system").select_option(label="Zen")
    player.page.get_by_label("Sit out bad counts").check()

    expect(finished(player.press("Run")).find(".verdict")).to_have_text("This ramp wins.")
    expect(player.find(".evidence")).to_contain_text("Worked out for these rules and Zen")
    expect(player.find(".ramp td").first).to_have_text("Sit out")
    bets = player.find(".ramp td").all_text_contents()
    player.page.get_by_role("link", name="Practise it at the table").click()

    expect(player.chips).to_have_text("10,000")
    ramp = player.find("[name=ramp]")
    expect(ramp).to_be_visible()
    assert [step.split(":")[1] for step in ramp.input_value().split(",")] == ["0", *bets[1:]]
    expect(player.find("[name=standard]")).to_have_value('"index"')
    expect(player.find("[name=system]")).to_have_value("zen")
    expect(player.button("Sit out")).to_be_visible()
    player.page.goto("/")
    expect(player.chips).to_have_text("1,000")


def test_the_table_first_suggests_one_unit_of_its_ramp(visit):
    player = visit("/play?ramp=0:1,1:100&unit=500&stack=10S+9D+9H+10C").ready()
    expect(player.bet).to_have_value("5")
    expect(player.press("Deal").find(".bet-explanation .verdict")).to_have_attribute("data-verdict", "right")


def test_whoever_comes_with_a_ramp_gets_no_beginners_hints(visit):
    expect(visit("/play").ready().find(".first-hint")).to_be_visible()
    expect(visit("/play?ramp=0:1,1:4").ready().find(".first-hint")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, LAPTOP], ids=str)
def test_a_long_ramp_is_seen_whole_on_arrival_and_not_again_after_a_reload(visit, size):
    steps = [f"{count}:{units}" for units, count in enumerate(range(-12, 13, 2))]
    player = visit(f"/play?system=ko&ramp={','.join(steps)}#practising", size)
    ramp = player.page.get_by_label("Count:units")
    expect(ramp).to_have_value(", ".join(steps))
    expect(ramp).to_be_in_viewport(ratio=0.99)
    assert ramp.evaluate("(field) => field.scrollHeight <= field.clientHeight")
    player.page.reload()
    expect(player.ready().button("Deal")).to_be_in_viewport()
    expect(ramp).to_be_hidden()


def test_sitting_out_is_graded_and_a_lone_seat_is_told_that_it_cannot(visit):
    staged = "/play?ramp=0:0,1:1&stack=10S+9D+9H+10C+8S+7D"
    beside_a_bot = visit(f"{staged}&bots=1").ready().press("Deal")
    expect(beside_a_bot.find(".bet-explanation .verdict")).to_have_attribute("data-verdict", "mistake")
    sitting = visit(f"{staged}&bots=1").ready().press_one("Sit out")
    expect(sitting.find(".bet-explanation .verdict")).to_have_attribute("data-verdict", "right")

    alone = visit(staged).ready()
    alone.bet.fill("1")
    expect(alone.press("Deal").find(".bet-explanation")).to_contain_text(
        "you cannot sit out, so the minimum of 1"
    )
    expect(alone.find(".bet-explanation .verdict")).to_have_attribute("data-verdict", "right")


def test_a_ramp_is_put_away_when_its_game_changes_and_a_losing_game_has_none(visit):
    lab = finished(visit(FOUND, PHONE))
    expect(lab.find(".ramp-notes")).to_contain_text("side count of aces")
    assert (lab.overflow()[0], lab.accessibility_faults()) == (0, [])

    lab.page.get_by_label("Spread").fill("1")
    expect(lab.find(".ramp")).to_be_hidden()
    lab.page.goto("/lab?experiment=ramp&reshuffle_below=1&rounds=4000000&seed=1")
    expect(finished(lab).find(".verdict")).to_contain_text("No ramp")
    expect(lab.find(".ramp")).to_be_hidden()


def test_a_search_outlives_a_lost_server_and_a_stopped_one_has_a_link_to_its_ramp(visit, tmp_path):
    with Server(tmp_path) as server:
        lab = visit("/lab?experiment=ramp&decks=1&rounds=1000000000", server=server)
        expect(lab.press("Run").find(".ramp")).to_be_visible()
        server.kill()
        expect(lab.find(".status")).to_have_text("No connection. Reconnecting…")
        expect(lab.find(".ramp")).to_be_visible()
        server.start()
        expect(lab.find(".status")).to_have_text("Dealing…")

        expect(lab.press("Stop").find(".status")).to_have_text("Stopped early.")
        found = lab.find(".ramp tr, .figures tr").all_text_contents()
        lab.page.reload()
        expect(finished(lab).find(".ramp tr, .figures tr")).to_have_text(found)


def test_every_text_of_a_ramp_is_marked(visit, bracketed):
    lab = finished(visit(f"{FOUND}&lang=eo", server=bracketed))
    expect(lab.find(".ramp")).to_be_visible()
    lab.find(".chart-plot").evaluate_all("plots => plots.forEach((plot) => plot.remove())")
    assert unmarked(lab) == []


def test_a_server_for_lessons_only_finds_the_ramp_and_offers_no_table(visit, tmp_path):
    with Server(tmp_path, "--lessons-only") as school:
        lab = finished(visit(FOUND, server=school))
        expect(lab.find(".ramp")).to_be_visible()
        expect(lab.find("a[href^='/play']")).to_have_count(0)
