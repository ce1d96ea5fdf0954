"""What must hold on each size of screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser import pages
from tests.browser.pages import (
    EVERY_PAGE,
    EVERY_SCREEN,
    FOUR_HANDS,
    PHONE,
    PLAY_FOUR_HANDS,
    PROJECTOR,
    THREE_SCREENS,
    overlap,
)
from webapp import paths
from webapp.text.catalogues import offers

MANY_RULES = "&surrender=late&hit_soft_17=true&resplit_aces=true&decks=8"
BUTTONS = ":is(.betting, .plays) > .button"
PIECES = f".fan, .badge, .result, .reasons, .middle > *, .circle, .balance, .pile, .sum, {BUTTONS}"


@pytest.mark.parametrize("size", EVERY_SCREEN, ids=str)
def test_four_hands_fit_without_scrolling_and_no_button_moves(visit, size):
    table = visit(FOUR_HANDS + MANY_RULES, size).ready()
    buttons = table.boxes(BUTTONS)
    assert all(min(box["width"], box["height"]) >= 44 for box in table.boxes(".controls :is(button, input)"))

    for action in PLAY_FOUR_HANDS.split():
        pieces = table.press(action).ready().boxes(PIECES)
        assert table.overflow() == [0, 0]
        assert table.boxes(BUTTONS) == buttons
        assert all(
            box["left"] >= 0 and box["right"] <= size[0] and box["bottom"] <= size[1] for box in pieces
        )
        assert not [pair for pair in combinations(pieces, 2) if overlap(*pair)]
    expect(table.totals).to_have_text(["Hard 18", "Hard 20", "Bust", "Soft 19"])


@pytest.mark.parametrize("code", ["de", "it"])
def test_longer_words_keep_clear_of_four_hands_and_a_long_dealers_hand(visit, code):
    table = visit(f"{FOUR_HANDS}&lang={code}").keys("b p p p h h h h s d h s").ready()
    expect(table.find(".dealer .card")).to_have_count(7)
    for width, height in THREE_SCREENS:
        table.page.set_viewport_size({"width": width, "height": height})
        pieces = table.boxes(PIECES.replace(".pile,", ".pile > *,"))
        assert not [pair for pair in combinations(pieces, 2) if overlap(*pair)], width
        assert table.spilt_words() == [], width


def test_the_back_row_can_read_a_projector(visit):
    table = visit(FOUR_HANDS, PROJECTOR).keys("t").press(PLAY_FOUR_HANDS).ready()
    expect(table.find(".explanation")).to_be_visible()
    figures = table.find(".badge-total, .sum b")

    assert min(box["height"] for box in table.boxes(".card-body")) >= 180
    assert min(figures.evaluate_all("all => all.map(n => parseFloat(getComputedStyle(n).fontSize))")) >= 48
    for tab in "Coach", "Edge", "Practice", "Rules", "Options", "Help":
        assert table.tab(tab).smallest_text() >= 28


@pytest.mark.parametrize("size", THREE_SCREENS, ids=str)
@pytest.mark.parametrize(
    ("path", "loaded"),
    [("/hand?cards=AS+AD+9C", ".working li"), ("/strategy", ".chart button"), ("/play?stack=1H", ".problem")],
)
def test_the_other_pages_fit_and_are_accessible(visit, size, path, loaded):
    visitor = visit(path, size)
    expect(visitor.find(loaded).first).to_be_visible()
    assert visitor.overflow()[0] == 0
    assert visitor.smallest_text() >= (28 if size == PROJECTOR else 12)
    assert visitor.accessibility_faults() == []


@pytest.mark.parametrize("size", [PHONE, pages.LAPTOP], ids=str)
def test_the_table_is_accessible(visit, size):
    table = visit(pages.SOFT_17, size).ready()
    assert table.accessibility_faults() == []
    table.press("Deal Stand").ready()
    expect(table.find(".coach-line")).to_be_visible()
    for tab in "Coach", "Edge", "Practice", "Rules", "Options", "Help":
        assert table.tab(tab).accessibility_faults() == []


@pytest.mark.parametrize("code", offers(paths.TRANSLATIONS))
def test_no_word_spills_on_any_page(visit, code):
    visitor = visit(f"/?lang={code}")
    for path in EVERY_PAGE:
        visitor.page.goto(path, wait_until="networkidle")
        for width, height in THREE_SCREENS:
            visitor.page.set_viewport_size({"width": width, "height": height})
            assert visitor.spilt_words() == [], (path, width)
            assert visitor.overflow()[0] == 0, (path, width)


def test_each_action_name_finds_one_button(visit):
    table = visit("/play?surrender=late").ready()
    for name in pages.ACTIONS:
        expect(table.page.get_by_role("button", name=name)).to_have_count(1)
