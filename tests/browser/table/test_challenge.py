import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, SIDEWAYS
from tests.support.challenges import Contestant
from webapp.web.callers import COOKIE


def behind(visitor, server):
    """The same browser's calls, made without its page."""
    [token] = (each["value"] for each in visitor.page.context.cookies() if each["name"] == COOKIE)
    return Contestant(server, token)


def at_a_decision(contestant):
    while "stand" not in contestant.screen["view"]["legal"]:
        contestant.move()
    return contestant


def assert_sound(visitor, scrolls_down=False):
    across, down = visitor.overflow()
    assert (across, 0 if scrolls_down else down) == (0, 0)
    assert visitor.spilt_words() == visitor.accessibility_faults() == []


def test_one_press_starts_a_reload_resumes_and_giving_up_asks_first(visit, server):
    ada = visit("/challenge", server=server).press_one("Start level 1")
    ada.ready().press("Deal")
    expect(ada.totals.first).to_be_visible()
    at_a_decision(behind(ada, server).start())
    ada.page.reload()
    ada.ready().press("Stand")
    expect(ada.find(".last-play .verdict")).to_contain_text("against")
    ada.page.goto("/challenge")
    ada.press_one("Start level 2").press_one("Keep it")
    ada.page.get_by_role("link", name="Resume").click()
    ada.ready().press_one("Give up")
    ada.page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(ada.button("Start level 1")).to_be_visible()
    expect(ada.page.get_by_role("link", name="Resume")).to_have_count(0)


def test_a_stale_tab_and_a_lost_answer_play_nothing_twice(visit, server):
    ada = visit("/challenge", server=server).press_one("Start level 1").ready()
    other = at_a_decision(behind(ada, server).start())
    ada.press("Deal")
    expect(ada.notice).to_have_text("This shoe had moved on in another tab.")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route(re.compile("/challenge/play"), lose_the_answer)
    ada.ready().press("Stand")
    expect(ada.button("Deal")).to_have_attribute("aria-disabled", "false")
    assert other.call("look", id=other.id)["turn"] == other.screen["turn"] + 1


def test_the_count_is_asked_for_in_the_place_of_the_buttons(visit, server):
    ada = visit("/challenge", PHONE, server=server)
    behind(ada, server).start(2).until("counting")
    ada.page.goto("/challenge/shoe")
    expect(ada.notice).to_have_text("What is the running count?")
    expect(ada.button("Deal")).to_be_hidden()
    assert_sound(ada)
    ada.page.keyboard.type("55\n")
    expect(ada.notice).to_contain_text("You said +55. The count is")
    expect(ada.button("Deal")).to_be_focused()


def test_the_full_test_bets_by_its_ramp_and_shows_no_number_of_cards(visit, server):
    ada = visit("/challenge", server=server).press_one("Start level 3").keys("3")
    assert not re.search(r"\d", "".join(ada.find(".pile").all_inner_texts()))
    with ada.page.expect_response(re.compile("/challenge/play")) as dealt:
        ada.keys("B")
    assert dealt.value.json()["view"]["seats"][0]["last_bet"] == 4000


def test_only_the_full_test_hides_the_way_to_the_cut_card(visit, server):
    ada = visit("/challenge", server=server).press_one("Start level 1").ready()
    expect(ada.page.get_by_role("progressbar")).to_be_visible()
    expect(ada.find(".felt .terms")).to_contain_text("6 decks · Fixed bet")
    other = behind(ada, server).start()
    other.start(3, giving_up=other.id)
    while other.screen["view"]["shoe"]["discarded"] != 65:
        other.move()
    ada.page.reload()
    expect(ada.find(".tray-depth")).to_have_text("Decks in the tray: about 1.25")
    expect(ada.page.get_by_role("progressbar")).to_have_count(0)
    expect(ada.find(".felt .terms")).to_contain_text("6 decks · Bets 10–80")


def test_a_reload_keeps_the_chosen_bet_and_another_tab_the_last_one_made(visit, server):
    ada = visit("/challenge", server=server).press_one("Start level 3").keys("3")
    ada.page.reload()
    expect(ada.ready().find(".stakes :checked")).to_have_value("4000")
    other = behind(ada, server).start(3)
    other.call("play", id=other.id, turn=0, action="bet", stake=6000)
    ada.page.reload()
    expect(ada.ready().find(".stakes :checked")).to_have_value("6000")


def test_a_laptops_first_screen_offers_the_drill_and_a_new_shoe(visit, server):
    ada = visit("/challenge", LAPTOP, server=server)
    ada.page.goto(f"/challenge/scorecards/{behind(ada, server).start(3).finish().id}")
    for offer in (ada.page.get_by_role("link", name="Open the drill"), ada.button("Play a new shoe")):
        expect(offer).to_be_in_viewport(ratio=1)
    expect(ada.find(".share code")).to_have_text("--lan")
    ada.press_one("Play a new shoe")
    expect(ada.notice).to_contain_text("Pick the bet")


@pytest.mark.parametrize(("language", "size"), [("en", LAPTOP), ("de", PHONE), ("it", SIDEWAYS)])
def test_a_shoe_leads_to_its_scorecard_and_that_to_a_drill(visit, server, language, size):
    ada = visit(f"/challenge?lang={language}", size, server=server)
    other = behind(ada, server).start(3)
    ada.page.goto("/challenge/shoe")
    assert_sound(ada.ready())
    other.finish()
    ada.page.reload()
    ada.find(".shoe-over a").click()
    expect(ada.find(".mistakes .card").first).to_be_visible()
    ada.find(".mistakes summary").click()
    assert_sound(ada, scrolls_down=True)
    ada.find(".practise a").click()
    expect(ada.page).to_have_url(re.compile("/drills"))
    other.start(3).finish()
    ada.page.goto("/challenge")
    expect(ada.find(".trend .chart-plot > svg")).to_be_visible()
    assert_sound(ada, scrolls_down=True)


def test_a_counter_chooses_a_game_and_waits_for_its_list_before_the_first_deal(visit, server):
    ada = visit("/challenge", PHONE, server=server)
    expect(ada.button("Use this game")).to_be_hidden()
    ada.find(".own-game summary").click()
    ada.page.get_by_label("Counting system").select_option(label="KO")
    ada.page.get_by_label("Shuffle below").fill("100")
    ada.press_one("Use this game")
    expect(ada.find(".own-game .problem")).to_contain_text("A shuffling machine")
    assert_sound(ada, scrolls_down=True)
    ada.page.get_by_label("Shuffle below").fill("25")
    ada.press_one("Use this game")
    expect(ada.page).to_have_url(re.compile(r"/challenge\?system=ko$"))

    # Another test may have made this list already, so the answer is held at half way.
    progress = re.compile("/indices/progress")
    ada.page.route(progress, lambda route: route.fulfill(json={"progress": 0.5}))
    ada.press_one("Start level 3").press_one("Stop")
    expect(ada.find(".index-wait")).to_contain_text("Stopped")
    assert behind(ada, server).get("/challenge/shoe").headers["Location"] == "/challenge"
    ada.page.unroute(progress)
    ada.press_one("Work them out")
    expect(ada.notice).to_have_text("The KO count starts at −20. Bet by it.", timeout=90_000)
    expect(ada.find(".list-name")).to_contain_text("Worked out for these rules and KO")
    assert_sound(ada)
    ada.ready().press_one("Give up")
    ada.page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(ada.page).to_have_url(re.compile(r"/challenge\?system=ko$"))


def test_the_usual_game_leads_to_the_hi_lo_drill_whatever_was_drilled_last(visit, server):
    ada = visit("/drills?drill=index-plays&system=hi-lo", server=server)
    expect(ada.find(".drill")).to_have_attribute("data-state", "asking")
    with ada.press("Options").page.expect_response("**/question*"):
        ada.find("[name=system]").select_option(label="KO")
    ada.page.goto("/challenge")
    ada.page.get_by_role("link", name="Learn how").last.click()
    expect(ada.find(".terms")).to_contain_text("Published list for Hi-Lo")
