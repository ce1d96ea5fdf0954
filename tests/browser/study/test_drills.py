import re
import shutil
from math import floor

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, PROJECTOR, SIDEWAYS, Visitor, slip_past_the_form
from tests.browser.translation import unmarked
from tests.support.servers import Player, Server
from webapp.drills.catalogue import DRILLS
from webapp.engine.count import SYSTEMS
from webapp.engine.hand import value_of
from webapp.text.numbers import read_number, signed


class Learner(Visitor):
    def __init__(self, visitor):
        super().__init__(visitor.page)
        self.headline, self.again = self.find(".feedback h2"), self.find(".again")
        self.field = self.page.get_by_role("textbox", name="Your answer")

    def until(self, state):
        expect(self.find(".drill")).to_have_attribute("data-state", re.compile(f"^({state})$"))
        if state == "marked":
            expect(self.find(".go")).to_be_enabled()
        return self

    def cards(self, selector):
        return tuple(self.find(f"{selector} .card").evaluate_all("all => all.map(card => card.dataset.code)"))

    def choose(self, **options):
        self.until("asking|dealing").press("Options")
        for name, label in options.items():
            with self.page.expect_response("**/question*"):
                self.find(f"[name={name}]").select_option(label=label)
        return self.press("Done")

    def watch_cards(self, go=None):
        """Turns the cards at the learner's own pace, and returns them."""
        seen = []
        self.until("dealing|asking")
        while self.find("[data-state=dealing]").count():
            expect(self.find(".go")).to_be_enabled()
            (go or self.find(".go").click)()
            seen += self.cards(".showing")
        return seen

    def tap(self, answer):
        """By thumb alone."""
        self.until("asking")
        for key in re.findall("[A-Z][a-z ]+|.", answer):
            self.button({"−": "Minus", "-": "Minus", ".": "Point"}.get(key, key)).click()
        return self

    def type(self, text):
        self.until("asking").page.keyboard.type(text)
        return self

    def is_told(self, verdict):
        expect(self.until("marked").headline).to_have_attribute("data-verdict", verdict)
        expect(self.find(".why")).not_to_be_empty()
        return self

    def is_asked_again(self, why):
        expect(self.again).to_contain_text(why)
        return self.until("asking")

    def answer_anyhow(self, drill):
        self.watch_cards()
        if drill in ("strategy", "index-plays"):
            self.find("[data-move][aria-disabled=false]").first.click()
        else:
            self.tap("17Soft" if drill == "total" else "1Check")
        return self.until("marked")


@pytest.fixture
def begin(visit):
    return lambda query, size=PHONE, **more: Learner(visit(f"/drills?drill={query}", size, **more))


def test_name_the_total(begin):
    learner = begin("total")
    learner.tap("Soft").is_asked_again("Give the total first")
    hand = value_of(learner.cards(".held"))
    learner.type(f"{hand.total}\n").is_asked_again("soft or hard?")
    expect(learner.find(".tally")).to_have_text("Not begun")
    learner.type("s" if hand.soft else "h").is_told("right")
    expect(learner.find(".sums li").last).to_contain_text(f"= {hand.total}")

    learner.page.keyboard.press("Enter")
    hand = value_of(learner.until("asking").cards(".held"))
    learner.tap(f"{hand.total}{'Hard' if hand.soft else 'Soft'}").is_told("mistake")
    expect(learner.find(".badge-total")).to_have_text(f"{'Soft' if hand.soft else 'Hard'} {hand.total}")

    hand = value_of(learner.press("Next").until("asking").cards(".held"))
    learner.type(f"{'soft' if hand.soft else 'hard'} {hand.total}\n").is_told("right")
    learner.page.get_by_role("link", name="All drills").click()
    expect(learner.find("li[data-drill=total] .tally")).to_have_text("3 of 8 seen, 0 learnt")
    expect(learner.find("li[data-drill=total] .weak-spots li")).to_have_count(1)
    assert learner.accessibility_faults() == []


def test_basic_strategy_on_linked_cells_follows_the_rules(begin):
    learner = begin("strategy&cells=pair+4:5")
    learner.type("r").is_asked_again("does not offer surrender")
    learner.type("p").is_told("right")
    expect(learner.find(".strip [data-play]")).to_have_text(list("HHHPPHHHHH"))

    learner.press("Options").page.get_by_label("Double after a split").uncheck()
    learner.press("Done").tap("Split").is_told("mistake")
    expect(learner.headline).to_have_text("The play is to hit")
    learner.page.reload()
    learner.tap("Hit").is_told("right")
    learner.page.goto("/drills?drill=index-plays")
    expect(learner.find(".terms")).to_contain_text("No double after a split")


def test_a_near_tie_is_shown_as_right_with_the_better_play(begin):
    learner = begin("strategy&cells=soft+13:5").tap("Hit").is_told("right")
    expect(learner.headline).to_have_text("Right: hit")
    expect(learner.find(".why")).to_contain_text("a near tie, and a hair better to double")


def test_a_link_and_its_offer_leave_the_remembered_rules(begin):
    learner = begin("strategy").choose(decks="2").until("asking")
    for link in "drill=strategy&hit_soft_17=true", "cells=hard+16:T", "drill=index-plays&reshuffle_below=1":
        learner.page.goto(f"/drills?{link}")
        learner.until("asking|interrupted")
    learner.button("Deal deeper into the shoe").click()
    learner.until("asking").page.reload()
    learner.until("asking").page.goto("/drills?drill=strategy")
    expect(learner.find(".terms")).to_contain_text("2 decks")
    expect(learner.find(".terms")).not_to_contain_text("hits")


def test_history_drills_each_mistake_as_it_was_missed(visit, lan_server):
    learner = Learner(visit("/play?hit_soft_17=true&stack=5S+6D+6H+5C+9S+7C+10S+10D+6S+7C+KS", PHONE))
    table_id, [cookie] = learner.find(".room").get_attribute("data-table"), learner.page.context.cookies()
    player = Player(lan_server, {"socket": f"/api/v1/tables/{table_id}/socket", "token": cookie["value"]})
    lan_server.players.append(player)
    player.send("set_settings", settings={"standard": "index"})
    player.play("bet double bet hit")
    learner.page.goto("/history")
    expect(learner.find("td[data-state=weak]")).to_have_text(re.compile("1 of 1 wrong"))
    learner.page.get_by_role("link", name="Drill your weak cells").click()
    expect(learner.find(".against .figure")).to_have_text("True count 0")
    expect(learner.find(".terms")).to_contain_text(re.compile("^Index plays.*hits"))
    assert learner.tap("Stand").is_told("right").accessibility_faults() == []


def test_a_double_enter_leaves_the_feedback_and_then_the_next_question(begin):
    learner = begin("true-count").until("asking")
    learner.page.clock.install(time=0)
    learner.page.clock.pause_at(3600)
    learner.type("99\n")
    expect(learner.headline).to_have_attribute("data-verdict", "mistake")
    learner.page.keyboard.type("\n ")
    assert learner.find(".drill").get_attribute("data-state") == "marked"
    learner.page.clock.run_for(1000)
    learner.page.keyboard.press("Enter")
    learner.type("\n")
    assert (learner.find(".drill").get_attribute("data-state"), learner.again.inner_text()) == ("asking", "")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_double_press_on_start_does_not_pause(begin, key):
    learner = begin("running-count").choose(pace="Slow").until("dealing")
    learner.page.clock.install(time=0)
    learner.page.clock.pause_at(3600)
    for _ in range(2):
        learner.page.keyboard.press(key)
    expect(learner.find(".go span")).to_have_text("Pause")


def test_a_reload_keeps_the_place_in_a_run_and_what_was_typed(begin):
    learner = begin("running-count").until("dealing")
    learner.button("Start").dblclick()
    learner.press("Deal").page.reload()
    expect(learner.find(".so-far")).to_have_text("2 of 10")
    learner.watch_cards()
    learner.tap("−12").page.reload()
    expect(learner.until("asking").field).to_have_value("−12")
    learner.choose(pace="Slow")
    expect(learner.until("asking").field).to_have_value("−12")


def test_preferences_that_cannot_be_read_are_left_as_they_are(visit):
    player = visit("/").ready()
    for stored, kept in ("{oops", "{oops"), ('{"theme":"x"}', '{"theme":"x","keys":false}'):
        player.page.evaluate("text => localStorage.setItem('soft17.preferences', text)", stored)
        player.page.reload()
        player.ready().page.get_by_role("tab", name="Options").click()
        player.find("[name=keys]").uncheck()
        player.page.reload()
        expect(player.ready().find("[name=keys]")).not_to_be_checked()
        assert player.page.evaluate("localStorage.getItem('soft17.preferences')") == kept


def test_a_list_of_weak_spots_says_how_many_it_leaves_out(begin):
    learner = begin("strategy")
    for up in "2345":
        learner.page.goto(f"/drills?cells=hard+5:{up}")
        learner.tap("Stand").is_told("mistake")
    learner.page.goto("/drills")
    listed = learner.find("[data-drill=strategy] .weak-spots li")
    expect(listed).to_have_text([re.compile("^Hard 5")] * 3 + ["and 1 more"])


def test_rules_that_clash_are_explained_and_can_be_dropped(begin):
    learner = begin("strategy&surrender=late").until("asking")
    learner.press("Options")
    slip_past_the_form(learner.page.get_by_role("combobox", name="Hole card"), "none")
    expect(learner.find(".drill-options .problem")).to_contain_text("needs a hole card")
    learner.press("Done")
    expect(learner.find(".interruption")).to_contain_text("needs a hole card")
    learner.button("Keep the rules as they were").click()
    expect(learner.until("asking").find(".terms")).to_contain_text("Late surrender")


@pytest.mark.parametrize(
    ("system", "deal"), [("hi-lo", "Single cards"), ("red-7", "Two at a time"), ("halves", "Whole rounds")]
)
def test_running_count(begin, system, deal):
    learner = begin("running-count").choose(system=SYSTEMS[system].title, deal=deal)

    def count(go=None):
        start = read_number(learner.until("dealing").find(".start").inner_text())
        tags = [SYSTEMS[system].tags[card] for card in learner.watch_cards(go)]
        return start + sum(tags), tags

    running, _ = count(lambda: learner.page.keyboard.press("Space"))
    learner.type("lots\n").is_asked_again("not a number")
    learner.type(f" {signed(running).replace('.', ',')} \n").is_told("right")

    learner.press("Next")
    running, tags = count()
    learner.tap(f"{running + 1:g}Check").is_told("mistake")
    expect(learner.find(".replay .worth")).to_have_text([signed(tag) for tag in tags])
    expect(learner.find(".replay .after").last).to_have_text(signed(running))


def test_a_paced_run_turns_by_itself_and_can_be_paused(begin):
    learner = begin("running-count").choose(pace="Slow").until("dealing")
    learner.page.clock.install(time=0)
    learner.page.clock.pause_at(3600)
    learner.press("Start").page.clock.run_for(4500)
    learner.press("Pause").page.clock.run_for(60_000)
    expect(learner.find(".so-far")).to_have_text("3 of 10")
    learner.press("Resume").page.clock.run_for(60_000)
    expect(learner.field).to_be_focused()


def test_a_countdown_keeps_its_best_time(begin):
    learner = begin("running-count").choose(deal="Timed deck, in twos")
    times = []
    for _ in range(3):
        learner.until("dealing").press("Start")
        expect(learner.button("Deal")).to_be_visible()
        seen = [
            *learner.cards(".showing"),
            *learner.watch_cards(lambda: learner.page.keyboard.press("Enter")),
        ]
        assert len(set(seen)) == 46
        expect(learner.find(".tally")).not_to_contain_text("Best time")
        learner.type(f"{SYSTEMS['hi-lo'].running(seen, 1)}\n").is_told("right")
        times.append(float(learner.find(".so-far").inner_text().split()[-2]))
        assert learner.boxes(".replay")[0]["bottom"] <= learner.boxes(".stage")[0]["bottom"]
        learner.page.reload()
    expect(learner.find(".tally")).to_have_text(f"Best time: {max(times)} s")


def test_decks_left_can_be_measured_from_the_picture(begin):
    learner = begin("decks-left&decks=8")

    def measured():
        discards, one_deck = learner.until("asking").boxes(".stack")
        assert discards["width"] / one_deck["height"] == pytest.approx(63 / 15.6, rel=0.01)
        return 8 - discards["height"] / one_deck["height"]

    learner.tap("9Check").is_asked_again("from 0 to 8")
    left = measured()
    learner.tap(f"{left:.1f}Check").is_told("right")
    assert float(re.search(r"[\d.]+", learner.headline.inner_text())[0]) == pytest.approx(left, abs=0.03)
    learner.press("Next")
    learner.type(f"{measured() - 0.6:.2f}\n").is_told("mistake")


def test_true_count(begin):
    learner = begin("true-count")

    def exact():
        running, decks = learner.until("asking").find(".running, .divisor").all_inner_texts()
        return read_number(running) / read_number(decks)

    learner.type("1,5\n").is_asked_again("whole number")
    learner.type(f"{signed(floor(exact()))}\n").is_told("right")
    learner.press("Next").choose(rounding="Drop the fraction")
    learner.tap(f"{int(exact()) + 1}Check").is_told("mistake")

    learner.press("Next").choose(system="KO").until("interrupted")
    expect(learner.find(".interruption button")).to_be_focused()
    learner.page.keyboard.press("Enter")
    expect(learner.until("asking").find(".terms")).to_have_text("Hi-Lo · Drop the fraction")


def test_index_plays_need_a_shoe_and_include_insurance(begin):
    learner = begin("index-plays&reshuffle_below=1")
    expect(learner.find(".interruption")).to_contain_text("next to nothing to count")
    assert learner.accessibility_faults() == []
    learner.button("Deal deeper into the shoe").click()
    while learner.until("asking").button("Insure").is_disabled():
        # As a new learner each time: wrong answers come back first, and could keep insurance out for ever.
        learner.page.context.clear_cookies()
        learner.page.reload()

    def plays():
        """The right one, then the wrong one."""
        insures = read_number(learner.find(".given-count").inner_text()) >= 3
        return ("Insure", "No insurance") if insures else ("No insurance", "Insure")

    learner.type("h").is_asked_again("Insurance has to be answered first")
    learner.tap(plays()[1]).is_told("mistake")
    while learner.press("Next").until("asking").button("Insure").is_disabled():
        learner.type("s").until("marked")
    learner.tap(plays()[0]).is_told("right")
    expect(learner.find(".why")).to_contain_text("Insure at +3 or above.")


def test_a_double_tap_and_a_second_tab_mark_nothing_twice(begin):
    first = begin("strategy&cells=hard+5:2").until("asking")
    second = Learner(Visitor(first.page.context.new_page()))
    second.page.goto(first.page.url)
    second.until("asking")
    first.button("Hit").dblclick()
    first.is_told("right").button("Next").dblclick()
    first.until("asking")

    second.tap("Stand").is_asked_again("Another tab had moved on")
    expect(second.find(".tally")).to_have_text("1 of 1 seen, 0 learnt")
    first.tap("Hit").is_told("right")
    second.tap("Stand").is_told("right")
    expect(second.button("Hit")).to_have_class(re.compile("given"))


def test_nothing_is_lost_while_the_server_is_away(begin):
    learner = begin("true-count").until("asking")
    learner.page.context.set_offline(True)
    learner.tap("99Check").is_asked_again("cannot be reached")
    learner.page.context.set_offline(False)
    learner.tap("Check").is_told("mistake").page.context.set_offline(True)
    learner.press("Next").until("interrupted").page.context.set_offline(False)
    learner.button("Try again").click()
    expect(learner.until("asking").find(".tally")).to_contain_text("1 of")


def test_it_can_move_on_by_itself(begin):
    learner = begin("strategy&cells=hard+5:2").until("asking").press("Options")
    with learner.page.expect_response("**/question*"):
        learner.page.get_by_label("Move on by itself").check()
    learner.press("Done").tap("Hit")
    expect(learner.find(".tally")).to_contain_text("1 of 1 seen")
    expect(learner.headline).to_have_text("What is your play?")


@pytest.mark.parametrize("drill", DRILLS)
def test_it_fits_each_screen_with_buttons_that_stay_put_and_axe_finds_nothing(begin, drill):
    learner = begin(drill).until("asking|dealing")
    buttons = learner.boxes(".drill .button")
    assert learner.accessibility_faults() == []
    learner.answer_anyhow(drill)
    assert learner.boxes(".drill .button") == buttons
    assert min(min(box["width"], box["height"]) for box in buttons) >= 44
    assert learner.find(".feedback").evaluate("box => box.scrollHeight <= box.clientHeight")
    assert learner.accessibility_faults() == []
    for width, height in PHONE, SIDEWAYS, LAPTOP, PROJECTOR:
        learner.page.set_viewport_size({"width": width, "height": height})
        assert learner.overflow() == [0, 0]
    assert learner.smallest_text() >= 28
    assert learner.press("Options").accessibility_faults() == []


@pytest.mark.parametrize("drill", ["", *DRILLS])
def test_every_text_is_marked_for_translation(begin, bracketed, drill):
    learner = begin(f"{drill}&lang=eo", server=bracketed)
    if not drill:
        expect(learner.find(".tally").last).to_contain_text("Not begun")
    else:
        learner.watch_cards()
        if learner.find(".number-pad").is_visible():
            learner.type("17s" if drill == "total" else "1\n")
        else:
            learner.find("[data-move][aria-disabled=false]").first.click()
        learner.until("marked")
    assert set(unmarked(learner)) <= {"Hi", "Lo"}


def test_a_generated_list_is_waited_for_with_stop_and_again_when_it_is_lost(begin, tmp_path, own_lists):
    with Server(tmp_path) as server:
        learner = begin("index-plays&system=hi-lo", server=server).until("asking")
        wait, progress = learner.find(".index-wait"), "**/indices/progress*"
        expect(learner.find(".terms")).to_contain_text("Published list for Hi-Lo")
        expect(learner.find(".depth")).to_have_attribute("hidden", "")

        learner.page.route(progress, lambda route: route.fulfill(json={"progress": 0.25}))
        learner.choose(system="KO").until("listing")
        expect(wait.locator("progress")).to_have_attribute("value", "0.25")
        learner.press("Stop")
        expect(wait).to_have_attribute("data-state", "stopped")
        assert learner.accessibility_faults() == []
        learner.page.unroute(progress)
        learner.button("Work them out").click()
        learner.until("asking")
        expect(learner.find(".terms")).to_contain_text("Worked out for these rules and KO")
        expect(learner.find(".against .figure")).to_contain_text("Running count")
        expect(learner.find(".depth")).not_to_have_attribute("hidden", "")
        held = learner.cards(".held")
        learner.page.reload()
        assert learner.until("asking").cards(".held") == held

        server.kill()
        shutil.rmtree(own_lists)
        server.start()
        learner.answer_anyhow("index-plays")
        assert learner.cards(".held") == held
        expect(learner.find(".tally")).to_contain_text("1 of")
        expect(wait).to_be_hidden()


def test_on_a_low_phone_long_rules_leave_the_cards_their_room(begin):
    learner = begin("index-plays&hole_card=none&surrender=early-ten&system=hi-lo&lang=de")
    learner.page.set_viewport_size({"width": 375, "height": 553})
    expect(learner.until("asking").find(".terms")).to_be_visible()
    assert min(card["height"] for card in learner.boxes(".scene .card")) >= 60


def test_the_options_open_while_the_scene_is_still_on_its_way(visit):
    learner = visit("/hand")
    learner.page.route("**/scenes/*.js", lambda _route: None)
    learner.page.goto("/drills?drill=strategy", wait_until="domcontentloaded")
    learner.find(".open-options").click()
    expect(learner.find(".drill-options")).to_be_visible()
    expect(learner.find(".held .card")).to_have_count(0)
