"""The lessons, as a learner takes them."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, NO_PAUSES, PHONE, PROJECTOR, SIDEWAYS
from tests.browser.translation import unmarked
from tests.support.lessons import MATERIALS, exercise, right_moves, wrong_moves
from webapp.exercises.kinds.prediction import Prediction
from webapp.lessons.catalogue import STUDIES

SPILL = """() => Math.max(document.documentElement.scrollWidth - innerWidth,
  document.documentElement.scrollHeight - innerHeight,
  ...[...document.querySelectorAll(".board, .words")].map((part) => part.scrollHeight - part.clientHeight))"""
ONE_OF_EACH_LOOK = {
    "how-to-play": ["reach-21", "split", "house-edge"],
    "soft-and-hard": ["before/two-aces", "ten-draws", "free-card", "close"],
    "counting": ["tags", "say-the-count", "depths", "machine", "swings", "experiment"],
    "chances": ["bust", "blackjack", "own-deals", "next-card"],
    "why-the-house-wins": [
        "before/double-up",
        "insurance",
        "whole-game",
        "own-results",
        "doubling-players",
    ],
}


def settled(learner):
    learner.find('.lesson[aria-busy="false"]').wait_for()
    return learner


def go(learner, name):
    settled(learner).find(".step-list").click()
    learner.find(f'#contents [data-step="{name}"]').click()
    expect(learner.find(".lesson")).to_have_attribute("data-step", name)
    return settled(learner)


def make(learner, task, move):
    if isinstance(task, Prediction) and task.question.read:
        learner.find(".number-pad input").fill(move)
        learner.page.keyboard.press("Enter")
    else:
        # A button of the table that is disabled can still be pressed, and says why.
        learner.find(f'[data-move="{move}"]:visible').click(force=True)
    settled(learner)


@pytest.mark.parametrize(("choose", "size"), [(wrong_moves, PHONE), (right_moves, PROJECTOR)])
@pytest.mark.parametrize("slug", STUDIES)
def test_a_whole_lesson_fits_the_screen_and_is_marked(visit, slug, choose, size):
    learner = settled(visit(f"/learn/{slug}", size))
    learner.page.evaluate(NO_PAUSES)
    verdict = "right" if choose is right_moves else "mistake"
    names = [step.name for step in STUDIES[slug].steps]
    # A lesson that ends with a slide of its own gives the scores before it.
    scores = "after/gain" if "after/gain" in names else "close"
    for step in STUDIES[slug].steps:
        task = step.make(MATERIALS)
        expect(learner.find(".lesson")).to_have_attribute("data-step", step.name)
        for move in choose(task):
            assert learner.page.evaluate(SPILL) <= 1, step.name
            make(learner, task, move)
        assert learner.page.evaluate(SPILL) <= 1, step.name
        if size == PROJECTOR:
            assert learner.smallest_text() >= 28, step.name
        else:
            assert all(min(box["width"], box["height"]) >= 44 for box in learner.boxes("button")), step.name
        if step.name == scores and slug != "how-to-play":
            count = learner.find(".cells tbody tr").count()
            score = f"{count * (verdict == 'right')}/{count}"
            expect(learner.find(".board-figures b")).to_have_text([score] * 2)
        elif type(task) is Prediction or step.name.startswith("after/"):
            assert learner.find(".feedback [data-verdict]").get_attribute("data-verdict") == verdict
        if step.name.startswith("before/"):
            assert learner.find(".feedback [data-verdict]").count() == 0
        elif step.name != "close":
            settled(learner.press("Continue"))
    learner.page.goto("/learn")
    expect(learner.find(f"#{slug}-done")).to_have_text("Finished")


@pytest.mark.parametrize("code", ["de", "it"])
def test_longer_words_fit_a_phone_in_mid_lesson(visit, code):
    learner = visit(f"/learn?lang={code}", PHONE)
    for slug, names in ONE_OF_EACH_LOOK.items():
        learner.page.goto(f"/learn/{slug}")
        for name in names:
            assert go(learner, name).spilt_words() == [], name
            assert learner.page.evaluate(SPILL) <= 1, name


@pytest.mark.parametrize("slug", STUDIES)
def test_axe_finds_nothing_in_mid_lesson_and_every_word_is_marked(visit, bracketed, slug):
    learner = visit(f"/learn/{slug}?lang=eo", SIDEWAYS, server=bracketed)
    learner.page.evaluate(NO_PAUSES)
    for name in ONE_OF_EACH_LOOK[slug]:
        task = exercise(slug, name)
        go(learner, name)
        for move in wrong_moves(task)[:3]:
            make(learner, task, move)
        assert learner.accessibility_faults() == [], name
        assert unmarked(learner) == [], name
    learner.find(".step-list").click()
    assert learner.accessibility_faults() == []


def test_a_link_opens_its_step_once(visit):
    learner = settled(visit("/learn/how-to-play?step=ace&lang=en"))
    expect(learner.find(".lesson")).to_have_attribute("data-step", "ace")
    assert learner.page.url.endswith("/learn/how-to-play?lang=en")
    go(learner, "reach-21").page.reload()
    expect(learner.find(".lesson")).to_have_attribute("data-step", "reach-21")
    learner.page.goto("/learn/how-to-play?step=nowhere")
    expect(learner.find(".words [role=alert]")).to_contain_text("no step by the name in that link")
    expect(learner.find(".lesson")).to_have_attribute("data-step", "reach-21")


def test_the_lab_leads_to_the_experiment_with_the_shoe(visit):
    learner = visit("/lab")
    learner.page.get_by_role("link", name="Experiment with the shoe").click()
    expect(learner.find(".lesson")).to_have_attribute("data-step", "experiment")


def test_the_index_leads_to_the_next_lesson_and_beyond(visit, bracketed):
    learner = visit("/learn", PHONE)
    assert learner.accessibility_faults() == []
    paths = learner.find(".onward a").evaluate_all("links => links.map((link) => link.getAttribute('href'))")
    assert paths == ["/drills", "/", "/lab?experiment=counting"]
    learner.page.get_by_role("link", name="Start How to play").click()
    settled(go(learner, "ace").press("17")).page.goto("/learn")
    learner.page.get_by_role("link", name="Resume How to play").click()
    expect(learner.find(".feedback")).to_contain_text("Right: 17.")
    assert unmarked(visit("/learn?lang=eo", server=bracketed)) == []


def test_a_hand_is_played_by_the_tables_keys_with_moving_cards_and_resumes(visit):
    learner = go(visit("/learn/how-to-play", LAPTOP, moving=True), "split")
    for key in "Enter", "p":
        settled(learner).page.keyboard.press(key)
    expect(learner.totals).to_have_text(["Hard 18", "Hard 8"])
    learner.page.reload()
    for key in "s", "d":
        settled(learner).page.keyboard.press(key)
    expect(learner.find(".feedback")).to_contain_text("won 30 chips")
    for key, step in ("Enter", "both-bust"), ("ArrowLeft", "split"), ("PageDown", "both-bust"):
        settled(learner).page.keyboard.press(key)
        expect(learner.find(".lesson")).to_have_attribute("data-step", step)
    settled(learner).page.keyboard.press("b")
    expect(learner.find(".feedback")).to_contain_text("Right: The dealer.")


def test_an_ace_drops_and_quick_keys_are_all_heard(visit):
    learner = go(visit("/learn/soft-and-hard", moving=True), "drop-them-all")
    learner.page.keyboard.type("aa")
    expect(learner.find(".card-row .ace-value:visible")).to_have_text(["11", "1", "1"])
    learner.page.keyboard.type("5u0")
    expect(learner.find(".card-row .ace-value:visible")).to_have_text(["1", "1", "1"])
    expect(learner.find(".card-row .badge")).to_have_text("Hard 13")


def test_a_double_tap_answers_one_question_and_clears_nothing(visit):
    learner = go(visit("/learn/soft-and-hard", PHONE), "before/ace-as-one")
    learner.button("I don’t know").dblclick(delay=60)
    expect(settled(learner).find(".step-title")).to_have_text("Before you start: 2 of 7")
    learner.find(".step-list").click()
    learner.button("Start again").dblclick(delay=60)
    expect(learner.button("Cancel")).to_be_focused()
    expect(learner.find(".ticked:not([hidden])")).to_have_count(1)
    learner.button("Clear and start again").click()
    expect(learner.find(".lesson")).to_have_attribute("data-step", "opening")


def test_nonsense_is_asked_again_and_a_lost_connection_loses_nothing(visit):
    learner = go(visit("/learn/counting", PHONE), "divide")
    learner.press("Minus Check")
    expect(learner.page.get_by_role("alert")).to_contain_text("not a number")
    learner.page.context.set_offline(True)
    settled(learner).press("Delete 3 Check")
    expect(learner.page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert learner.accessibility_faults() == []
    learner.page.context.set_offline(False)
    learner.button("Try again").click()
    expect(learner.find(".feedback")).to_contain_text("Right: +3.")
    settled(learner).press("Redo")
    expect(learner.find(".number-pad input")).to_be_focused()
