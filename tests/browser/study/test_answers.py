"""Answers and exercises, mounted twice on a page that knows nothing of them."""

import pytest
from playwright.sync_api import expect

from tests.browser.study.test_learn import settled

_MOUNT = """async () => {
  const script = new URL("../../js/components/exercise/exercise.js", document.styleSheets[0].href);
  const { Exercise } = await import(script);
  const lesson = document.querySelector(".lesson");
  lesson.hidden = true;
  window.moves = [];
  window.exercises = ["a", "b"].map((id) => {
    const place = Object.assign(lesson.querySelector(".exercise").cloneNode(true), { id });
    document.body.append(place);
    return new Exercise(place, (move) => moves.push(`${id} ${move}`), { name: id });
  });
}"""
_SHOW = """([at, kind, moves, cards]) => {
  const keys = moves.map((move) => ({ move, label: move, enabled: true, used: false, shortcut: "" }));
  const board = { hands: [{ cards, label: "", values: [], tags: [] }], figures: [] };
  const screen = { board, prompt: kind, controls: { kind, keys }, done: false };
  return exercises[at].show(screen, { title: "Try", about: "one" });
}"""


@pytest.fixture
def learner(visit):
    return visit("/learn/how-to-play")


def mount(learner, *screens):
    settled(learner).page.evaluate(_MOUNT)
    for at, screen in enumerate(screens):
        learner.page.evaluate(_SHOW, [at, *screen])


def test_keys_go_to_the_exercise_that_has_the_focus_or_else_to_the_first_on_show(learner):
    mount(learner, ("choices", ["yes", "no"], ["AS"]), ("choices", ["up", "down", "out"], ["2H", "3H"]))
    expect(learner.find("#a .card-row .card")).to_have_count(1)
    expect(learner.find("#b .card-row .card")).to_have_count(2)
    keyboard = learner.page.keyboard
    keyboard.press("b")
    learner.find("#b .step-title").focus()
    keyboard.press("b")
    learner.find("#a .step-title").focus()
    keyboard.type("ca")
    learner.find("#a").evaluate("place => { document.activeElement.blur(); place.hidden = true; }")
    keyboard.press("a")
    assert learner.page.evaluate("moves") == ["a no", "b down", "a yes", "b up"]


def test_each_number_pad_has_its_own_digits_draft_and_refusal(learner):
    screens = ("number", [], []), ("number", ["soft", "hard"], [])
    mount(learner, *screens)
    first, second = learner.find("#a input"), learner.find("#b input")
    learner.find("#b .step-title").focus()
    learner.page.keyboard.type("17")
    learner.find('#a [value="4"]').click()

    learner.page.reload()
    mount(learner, *screens)
    expect(first).to_have_value("4")
    expect(second).to_have_value("17")
    second.press("b")
    first.press("Enter")
    learner.page.evaluate("exercises[1].answer.askAgain()")
    expect(second).to_be_focused()
    expect(learner.find("[aria-invalid=true]")).to_have_value("17")

    learner.page.evaluate("exercises[0].answer.setOpen(false)")
    learner.find("#a .number-pad .primary").click(force=True)
    assert learner.page.evaluate("moves") == ["b 17 hard", "a 4"]


def test_a_bare_board_has_no_words_and_no_controls(learner):
    mount(learner, ("choices", ["yes"], ["AS"]), ("choices", ["up"], ["2H"]))
    learner.page.evaluate("exercises[0].showBoard({ hands: [], figures: [{ label: 'Count', text: '+3' }] })")
    expect(learner.find("#a")).to_have_text("Count +3", use_inner_text=True)
    learner.page.keyboard.press("a")
    assert learner.page.evaluate("moves") == ["b up"]


def test_a_busy_exercise_keeps_only_a_keypads_presses_and_only_for_that_keypad(learner):
    mount(learner, ("keypad", ["2", "3"], ["AS"]), ("choices", ["up"], ["2H"]))
    learner.page.evaluate("exercises.forEach((exercise) => exercise.setBusy(true))")
    learner.page.keyboard.type("323")
    learner.find('#b [data-move="up"]').click()
    assert learner.page.evaluate("moves") == []

    for _ in range(2):
        learner.page.evaluate("exercises.forEach((exercise) => exercise.setBusy(false))")
    assert learner.page.evaluate("moves") == ["a 3", "a 2"]

    learner.page.evaluate(_SHOW, [0, "keypad", ["2", "3"], ["5S"]])
    learner.page.evaluate("exercises[0].setBusy(false)")
    assert learner.page.evaluate("moves") == ["a 3", "a 2"]
