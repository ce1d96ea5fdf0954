import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, PROJECTOR
from tests.support.coaching import LocalOdds
from tests.support.servers import Server
from webapp.engine.rules import DEFAULT_RULES

KO = "/strategy?indices=true&system=ko"
EARLY = "/strategy?hole_card=none&surrender=early-ten&indices=all"
PROGRESS = "**/api/page/indices/progress*"


def marks(visitor, key):
    return visitor.find(f"[data-key='{key}'] .index-mark")


def rows(visitor):
    return visitor.find(".ranking > table tbody tr")


def calls_for_lists(visitor):
    calls = []
    visitor.page.on("request", lambda call: calls.extend(re.findall(r"/api/page/indices/(\w+)", call.url)))
    return calls


def halfway(route):
    route.fulfill(json={"progress": 0.5})


def test_the_plain_chart_asks_for_no_list_and_the_published_one_needs_no_wait(visit):
    visitor = visit("/about")
    calls = calls_for_lists(visitor)
    visitor.page.goto("/strategy?surrender=late")
    expect(visitor.find(".chart button")).to_have_count(330)
    expect(visitor.find(".index-choices")).to_be_hidden()
    assert calls == []

    visitor.button("Index plays").dblclick()
    expect(visitor.find(".list-name")).to_contain_text("Published list")
    expect(rows(visitor)).to_have_count(18 + 4)
    expect(marks(visitor, "hard 15 T")).to_have_text(["H<0", "s≥4"])
    expect(visitor.find("[data-key='hard 12 5']")).to_have_accessible_name(
        re.compile("Stand. Hit below −2.$")
    )
    expect(visitor.find(".index-key")).to_contain_text("Insure at +3 or higher.")
    assert calls == ["published"]

    visitor.button("Plain chart").click()
    expect(visitor.find(".chart .index-mark")).to_have_count(0)
    expect(visitor.button("Index plays")).to_be_focused()
    expect(visitor.page).to_have_url(re.compile(r"/strategy\?surrender=late$"))


def test_the_indices_follow_the_rules_and_the_link_keeps_them(visit):
    visitor = visit("/strategy?indices=true")
    expect(marks(visitor, "hard 10 A")).to_have_text("D≥4")
    visitor.page.get_by_text("Change the rules").click()
    visitor.page.get_by_label("Dealer hits soft 17").check()
    expect(marks(visitor, "hard 10 A")).to_have_text("D≥3")
    expect(marks(visitor, "hard 11 A")).to_have_count(0)

    visitor.page.get_by_label("Shuffle below").fill("40")
    visitor.page.keyboard.press("Enter")
    drill = "/drills?drill=index-plays&hit_soft_17=true&reshuffle_below=0.4&system=hi-lo"
    expect(visitor.find(".drill-indices")).to_have_attribute("href", drill)
    visitor.page.goto("/about")
    visitor.page.go_back()
    expect(marks(visitor, "hard 10 A")).to_have_text("D≥3")
    expect(visitor.page.get_by_label("Shuffle below")).to_have_value("40")


def test_another_system_gets_its_own_ranked_list(visit):
    ranked = LocalOdds.indices.generated(DEFAULT_RULES, "ko").ranked
    gains = [each.gain for each in ranked]
    visitor = visit("/strategy?indices=true")
    visitor.page.get_by_label("Counting system").select_option(label="KO")
    expect(visitor.find(".list-name")).to_have_text(
        "Worked out for these rules and KO · 75% of the cards dealt"
    )
    expect(visitor.find(".index-key")).to_contain_text("the running count, which starts each shoe at −20")
    expect(visitor.page.get_by_role("radio", name="Published")).to_be_hidden()
    expect(rows(visitor)).to_have_count(20)
    expect(rows(visitor).first).to_contain_text(f"{gains[0] / sum(gains):.1%}")
    for first in 10, 20:
        share = sum(gains[:first]) / sum(gains)
        expect(visitor.page.get_by_test_id(f"share-of-{first}")).to_have_text(f"{share:.0%}")
    expect(visitor.find(".whole-gain")).to_contain_text(f"gains {100 * sum(gains):.2f} units")

    visitor.page.get_by_label("First 10").check()
    expect(rows(visitor)).to_have_count(10)
    visitor.page.get_by_label("All", exact=True).check()
    visitor.page.reload()
    expect(rows(visitor)).to_have_count(len(ranked))


@pytest.mark.parametrize(
    ("size", "place"), [(PHONE, ".cell-detail"), (LAPTOP, ".ranking"), (PROJECTOR, ".ranking")]
)
def test_a_play_in_the_list_opens_its_plot(visit, size, place):
    ranked = LocalOdds.indices.generated(DEFAULT_RULES, "ko").ranked
    insurance = next(each for each in ranked if each.play.hand == "insurance")
    worth = next(worth for count, worth, _ in insurance.values if count == insurance.play.index)
    visitor = visit(KO, size)
    rows(visitor).filter(has_text="Any hand against A").get_by_role("button").click()
    plot = visitor.find(f"{place} .crossing")
    expect(plot.locator("svg").first).to_contain_text(f"Index {insurance.play.index:+}")
    expect(plot.locator("svg").first).to_be_in_viewport(ratio=0.99)
    expect(plot).to_contain_text(f"“Taking insurance” is ahead by {100 * worth:.2f}")
    expect(plot.get_by_role("columnheader")).to_have_text(
        ["Running count", "Declining insurance", "Taking insurance"]
    )


def test_a_published_cell_is_one_press_from_its_plots(visit):
    visitor = visit("/strategy?indices=true", PHONE)
    visitor.find("[data-key='hard 12 3']").click()
    expect(visitor.find(".cell-plays")).to_have_text("Stand at +2 or higher. Below that: Hit.")
    visitor.find(".cell-detail .work-out").click()
    expect(visitor.find(".cell-detail svg").first).to_be_in_viewport()
    expect(visitor.find(".cell-detail h2")).to_have_text("Hard 12 against 3")
    expect(visitor.page.get_by_text("the coach and the drills grade by the published list")).to_be_visible()

    visitor.find("[data-key='pair T 6']").click()
    expect(visitor.find(".cell-detail svg").first).to_contain_text("Split")
    expect(visitor.find(".cell-detail .values")).to_contain_text("Split")


def test_the_wait_can_be_stopped_and_taken_up_again(visit):
    visitor = visit("/about")
    visitor.page.route(PROGRESS, halfway)
    visitor.page.goto(KO)
    expect(visitor.find(".index-wait progress")).to_have_attribute("value", "0.5")
    visitor.button("Stop").dblclick()
    expect(visitor.find(".index-wait")).to_contain_text("Stopped.")
    expect(visitor.find(".chart button")).to_have_count(330)
    visitor.page.unroute(PROGRESS)
    visitor.button("Work them out").click()
    expect(rows(visitor)).to_have_count(20)
    expect(visitor.find(".index-wait")).to_be_hidden()


def test_a_busy_server_says_so_and_can_be_asked_again(visit, tmp_path):
    busy_once = """from gevent import monkey; monkey.patch_all()
import webapp.jobs.index_lists as lists
progress = lists.IndexLists.progress
def refuse(*question):
    lists.IndexLists.progress = progress
    raise lists.BusyError
lists.IndexLists.progress = refuse
"""
    with Server(tmp_path, prelude=busy_once) as server:
        visitor = visit(KO, server=server)
        expect(visitor.find(".index-wait")).to_contain_text("Too many odds are being worked out.")
        visitor.button("Try again").click()
        expect(rows(visitor)).to_have_count(20)
        expect(visitor.find(".index-wait")).to_be_hidden()


def test_a_shuffling_machine_is_promised_no_gain(visit):
    visitor = visit(f"{KO}&reshuffle_below=1")
    expect(visitor.find(".list-name")).to_contain_text("25% of the cards dealt")
    expect(visitor.page.get_by_text("next to nothing to count")).to_be_visible()
    expect(visitor.find(".whole-gain")).to_be_hidden()

    visitor.page.get_by_label("Shuffle below").fill("75")
    visitor.page.keyboard.press("Enter")
    expect(visitor.find(".whole-gain")).to_be_visible()
    expect(visitor.page.get_by_text("next to nothing to count")).to_be_hidden()


def test_a_change_of_mind_ends_the_wait(visit):
    visitor = visit("/strategy?indices=true")
    visitor.page.route(PROGRESS, halfway)
    expect(rows(visitor)).to_have_count(18)
    visitor.page.get_by_label("First 10").check()
    expect(visitor.button("Stop")).to_be_visible()
    expect(visitor.find(".chart .index-mark")).to_have_count(0)
    visitor.page.get_by_role("radio", name="Published").check()
    expect(visitor.find(".list-name")).to_contain_text("Published list")
    expect(visitor.find(".index-wait")).to_be_hidden()


@pytest.mark.parametrize("call", ["published", "progress", "generated"])
def test_a_dropped_line_can_be_tried_again(visit, call):
    visitor = visit("/about")
    visitor.page.route(f"**/api/page/indices/{call}*", lambda route: route.abort(), times=1)
    visitor.page.goto(KO)
    expect(visitor.find(".index-choices").get_by_text("cannot be reached")).to_be_visible()
    visitor.button("Try again").click()
    expect(rows(visitor)).to_have_count(20)


@pytest.mark.parametrize("size", [(360, 640), PROJECTOR])
def test_every_mark_fits_its_cell(visit, size):
    visitor = visit(EARLY, size)
    visitor.find("[data-key='hard 16 T']").click()
    expect(visitor.find(".cell-detail svg").first).to_be_visible()
    spills = "all => all.filter(cell => cell.scrollWidth > cell.clientWidth).map(cell => cell.dataset.key)"
    assert visitor.find(".chart button").evaluate_all(spills) == []
    assert visitor.overflow()[0] == 0
    assert visitor.accessibility_faults() == []


def test_the_whole_list_prints_on_one_page(visit):
    visitor = visit(EARLY)
    expect(visitor.find(".index-key")).to_be_visible()
    for paper in "A4", "Letter":
        for landscape in False, True:
            printed = visitor.page.pdf(format=paper, landscape=landscape)
            assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1, (paper, landscape)


@pytest.mark.parametrize(
    ("query", "words"), [("indices=15", "one of false, true"), ("system=kp", "one of hi-lo")]
)
def test_a_bad_link_says_what_it_may_hold(visit, query, words):
    expect(visit(f"/strategy?{query}").find("main")).to_contain_text(words)
