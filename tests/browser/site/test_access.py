"""Using the pages without a mouse, without the picture, zoomed in, in forced colours and without motion."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import FOUR_HANDS, NO_PAUSES, PHONE, SOFT_17, overlap
from tests.support.lessons import MATERIALS, right_moves
from webapp.exercises.kinds.prediction import Prediction
from webapp.lessons.catalogue import STUDIES

ZOOMED_TWICE, ZOOMED_FOUR_TIMES = (683, 384), (320, 256)
TWO_LOW_ROUNDS = "/play?stack=5S+6D+6H+5C+6S+5S+6D+6H+5C+6S"

FOCUS_FAULT = """() => {
  const node = document.activeElement;
  if (node === document.body) return "lost";
  const [style, name] = [getComputedStyle(node), node.outerHTML.slice(0, 90)];
  const underlined = node.matches("h2") && style.textDecorationLine === "underline";
  if (style.outlineStyle === "none" && !underlined) return `unmarked: ${name}`;
  const box = node.getClientRects()[0];
  if (!box) return `hidden: ${name}`;
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  const seen = top < bottom && document.elementFromPoint(box.left + box.width / 2, (top + bottom) / 2);
  return seen && node.contains(seen) ? "" : `out of sight: ${name}`;
}"""
RUNNING_MOTION = """() => {
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    if (timing.duration ?? timing) moved.push(this.className);
    return animate.call(this, frames, timing);
  };
  for (const kind of ["animationstart", "transitionrun"]) {
    addEventListener(kind, ({target}) => moved.push(target.className));
  }
}"""


def table(visit):
    visitor = visit(SOFT_17).keys("t b h").ready()
    expect(visitor.find(".explanation")).to_be_visible()
    return visitor


def missed_count(visit):
    visitor = visit(TWO_LOW_ROUNDS).keys("c b s b s")
    visitor.page.get_by_role("textbox", name="Running count").fill("3")
    expect(visitor.press("Check").find(".recount-cards li")).to_have_count(10)
    return visitor


def history(visit):
    visitor = visit(SOFT_17).keys("b s").ready()
    visitor.page.goto(f"/history/{visitor.find('.room').get_attribute('data-table')}")
    expect(visitor.find(".rounds .number")).to_be_visible()
    return visitor


def replay(visit):
    visitor = history(visit)
    visitor.find(".rounds .number").click()
    expect(visitor.find(".explanation")).to_be_visible()
    return visitor


def strategy(visit):
    visitor = visit("/strategy?surrender=late")
    visitor.find('[data-key="hard 16 T"]').click()
    return visitor


def lesson(visit):
    visitor = visit("/learn/counting")
    settled(visitor).find(".step-list").click()
    visitor.find("#contents [data-step=tags]").click()
    expect(visitor.find(".columns")).to_be_visible()
    return settled(visitor)


def drill(visit):
    visitor = in_state(visit("/drills?drill=decks-left"), "asking")
    visitor.page.keyboard.type("3\n")
    return in_state(visitor, "marked")


def calculator(visit):
    visitor = visit("/hand?cards=AS+AD+9C")
    expect(visitor.find(".working li").first).to_be_visible()
    return visitor


def lab(visit):
    visitor = visit("/lab?experiment=counting&seed=1&rounds=200000").press("Run")
    expect(visitor.find(".experiment")).to_have_attribute("data-state", "ended")
    return visitor


def settled(learner):
    expect(learner.find(".lesson")).to_have_attribute("aria-busy", "false")
    return learner


def in_state(learner, state):
    expect(learner.find(".drill")).to_have_attribute("data-state", state)
    return learner


def resize(visitor, size):
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    # Charts are drawn again in the frame after their box has changed.
    visitor.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def focus_faults(visitor):
    """Tabs from the top of the page until the focus leaves it."""
    # After a click, the browser marks the focus only once a key has been pressed.
    visitor.page.keyboard.press("Shift")
    visitor.find(".skip").focus()
    faults = []
    while (fault := visitor.page.evaluate(FOCUS_FAULT)) != "lost":
        faults.append(fault)
        assert len(faults) < 100, "The focus is trapped"
        visitor.page.keyboard.press("Tab")
        if visitor.find(".skip:focus").count():
            break
    assert len(faults) > 3
    return [fault for fault in faults if fault]


def tab_to(visitor, target, key="Tab"):
    for _ in range(40):
        if target.evaluate("node => node === document.activeElement"):
            break
        visitor.page.keyboard.press(key)
    expect(target).to_be_focused()
    assert visitor.page.evaluate(FOCUS_FAULT) == ""
    return visitor.page.keyboard


def is_painted(visitor, selector):
    """Whether it looks any different from the bare page, leaving its text aside."""
    part = visitor.find(selector).first
    part.scroll_into_view_if_needed()
    clip = part.bounding_box()
    part.evaluate("node => node.querySelectorAll('*').forEach((child) => (child.style.opacity = 0))")
    shown = visitor.page.screenshot(clip=clip)
    part.evaluate("node => (node.style.opacity = 0)")
    return shown != visitor.page.screenshot(clip=clip)


@pytest.mark.parametrize(
    "in_use", [table, missed_count, history, replay, strategy, lesson, drill, calculator, lab]
)
def test_a_page_in_use_passes_axe_reflows_and_never_hides_the_focus(visit, in_use):
    visitor = in_use(visit)
    assert visitor.accessibility_faults() == []
    for size in ZOOMED_TWICE, ZOOMED_FOUR_TIMES:
        resize(visitor, size)
        assert visitor.overflow()[0] == 0
        pictures = visitor.boxes(".felt, .board, .scene, .answer")
        assert all(box["width"] >= 280 for box in pictures)
        beside = visitor.boxes(".controls, .words, .answers, .commentary, .picker")
        assert not [part for part in beside for picture in pictures if overlap(part, picture)]
        assert focus_faults(visitor) == []


def test_a_hand_is_played_with_tab_and_enter_and_the_focus_outlives_an_offer(visit):
    player = visit("/play?stack=10S+AD+6H+7C+4S").ready()
    player.page.keyboard.press("Tab")
    expect(player.page.get_by_role("link", name="Skip the menu")).to_be_in_viewport()
    player.page.keyboard.press("Enter")
    tab_to(player, player.bet).type("25\n")
    expect(player.button("Deal")).to_be_focused()

    expect(player.button("No insurance")).to_be_enabled()
    tab_to(player, player.button("No insurance"), "Shift+Tab").press("Enter")
    expect(player.button("Deal")).to_be_focused()
    for action in "Hit", "Stand":
        tab_to(player.ready(), player.button(action)).press("Enter")
    expect(player.chips).to_have_text("1,025")
    assert player.page.evaluate(FOCUS_FAULT) == ""


def test_the_focus_outlives_a_count_check(visit):
    player = missed_count(visit)
    expect(player.button("Play on")).to_be_focused()
    player.page.keyboard.press("Enter")
    expect(player.button("Deal")).to_be_focused()


def test_the_focus_outlives_an_example_and_a_second_try(visit):
    visitor = visit("/")
    visitor.page.goto("/hand")
    tab_to(visitor, visitor.find(".examples > *").first).press("Enter")
    expect(visitor.find(".report")).to_be_visible()
    assert visitor.page.evaluate(FOCUS_FAULT) == ""

    for path, request, loaded in [
        ("/strategy", "**/api/v1/chart*", ".chart button"),
        ("/drills?drill=strategy", "**/question*", ".held .card"),
        ("/history", "**/api/page/history/*", ".empty"),
        ("/learn/counting", "**/api/page/learn/*", ".step-on"),
    ]:
        visitor.page.route(request, lambda route: route.abort())
        visitor.page.goto(path)
        expect(visitor.button("Try again")).to_be_visible()
        visitor.page.unroute(request)
        tab_to(visitor, visitor.button("Try again")).press("Enter")
        expect(visitor.find(loaded).first).to_be_visible()
        assert visitor.page.evaluate(FOCUS_FAULT) == "", path


@pytest.mark.parametrize("slug", STUDIES)
def test_a_whole_lesson_is_taken_by_keyboard(visit, slug):
    learner = settled(visit(f"/learn/{slug}", PHONE))
    learner.page.evaluate(NO_PAUSES)
    for step in STUDIES[slug].steps:
        expect(learner.find(".lesson")).to_have_attribute("data-step", step.name)
        task = step.make(MATERIALS)
        for move in right_moves(task):
            if isinstance(task, Prediction) and task.question.read:
                tab_to(learner, learner.find(".number-pad input")).type(f"{move}\n")
            else:
                tab_to(learner, learner.find(f'[data-move="{move}"]:visible')).press("Space")
            assert settled(learner).page.evaluate(FOCUS_FAULT) == "", step.name
        if not step.name.startswith("before/") and step.name != "close":
            tab_to(learner, learner.button("Continue")).press("Enter")
            assert settled(learner).page.evaluate(FOCUS_FAULT) == "", step.name
    learner.page.goto("/learn")
    expect(learner.find(f"#{slug}-done")).to_have_text("Finished")


def test_a_drill_is_spoken_and_waits_for_the_learner_unless_a_pace_is_set(visit):
    learner = in_state(visit("/drills?drill=running-count"), "dealing")
    expect(learner.find("[name=pace] option:checked")).to_have_text("Your own pace")
    expect(learner.find("[name=move_on]")).not_to_be_checked()
    for card in range(1, 11):
        learner.page.keyboard.press("Enter")
        expect(learner.find(".so-far")).to_have_text(f"{card} of 10")
        expect(learner.find(".spoken")).to_have_text(re.compile(r"^\w+ of (spades|hearts|diamonds|clubs)$"))
    learner.page.keyboard.press("Enter")
    assert in_state(learner, "asking").page.evaluate(FOCUS_FAULT) == ""
    learner.page.keyboard.type("0\n")
    assert in_state(learner, "marked").page.evaluate(FOCUS_FAULT) == ""


def test_a_round_makes_sense_to_a_listener(visit):
    player = visit("/play?stack=8S+9D+8H+10C+AS+3D+10H").ready()
    player.page.get_by_role("radio", name="Off").check()
    expect(player.find(".room")).to_have_attribute("data-coach", "off")
    player.keys("b p s d")
    expect(player.find(".narration p")).to_have_text(
        [
            "You: 8 of spades.",
            "Dealer: 9 of diamonds.",
            "You: 8 of hearts. Hard 16.",
            "Dealer: A card face down.",
            "Your turn: Hard 16. The dealer shows: 9 of diamonds.",
            "You now have 2 hands.",
            "Hand 1: Ace of spades. Soft 19.",
            "Your turn, with hand 1: Soft 19. The dealer shows: 9 of diamonds.",
            "Hand 2: 3 of diamonds. Hard 11.",
            "Your turn, with hand 2: Hard 11. The dealer shows: 9 of diamonds.",
            "Hand 2: Doubled 20.",
            "Hand 2: 10 of hearts. Hard 21.",
            "Dealer: 10 of clubs. Hard 19. 19: must stand",
            "Hand 1: Push.",
            "Hand 2 wins 20.",
            "In all, you win 20.",
            "Your chips: 1,020.",
        ]
    )


@pytest.mark.parametrize(
    ("in_use", "pictures"),
    [
        (table, [".values .best .bar", ".shoe .pile-cards", ".chip-stack .chip"]),
        (drill, [".holder .stack", ".one-deck .stack", ".meter"]),
    ],
)
def test_forced_colours_keep_the_pictures(visit, in_use, pictures):
    visitor = in_use(visit)
    visitor.page.emulate_media(forced_colors="active")
    assert [picture for picture in pictures if not is_painted(visitor, picture)] == []


def test_forced_colours_keep_each_state_apart(visit):
    player = visit(FOUR_HANDS).keys("b p").ready()
    player.page.emulate_media(forced_colors="active")
    look = """node => ["color", "backgroundColor", "borderBottomStyle", "outlineStyle"]
      .map((name) => getComputedStyle(node)[name])"""
    for on, off in [
        ("[data-action=hit]", "[data-action=bet]"),
        ("#tab-coach", "#tab-edge"),
        (".segments label:has(:checked)", ".segments label:has([value=off])"),
        (".hands [aria-current=true]", ".hands [aria-current=false]"),
    ]:
        assert player.find(on).evaluate(look) != player.find(off).evaluate(look), on


@pytest.mark.parametrize("moving", [True, False])
def test_nothing_moves_when_motion_is_reduced(visit, moving):
    player = visit(SOFT_17, moving=moving).ready()
    player.page.evaluate(RUNNING_MOTION)
    expect(player.keys("b h").ready().totals).to_have_text("Hard 15")
    assert bool(player.page.evaluate("moved")) == moving
