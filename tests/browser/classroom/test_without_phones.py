"""A lesson of a teacher's own, run from the projector alone."""

import json

from playwright.sync_api import expect

from tests.browser.classes import POST, upload_lesson
from tests.browser.pages import PROJECTOR

TYPED = "43% of <b>hands</b> {0} %(x)s"
SENTENCE = "The dealer draws to sixteen and stands on seventeen, whatever the players happen to hold. "
TEN_CARDS = "AS 2H 3D 4C 5S 6H 7D 8C 9S 10H"


class Projector:
    def __init__(self, visit, *steps):
        self.screen = visit("/class", PROJECTOR)
        self.page, self.find = self.screen.page, self.screen.find
        key = upload_lesson(self.page, steps)
        self.console = self.page.evaluate(POST, ["/api/page/rooms", json.dumps({"plan": key})])
        self.page.goto(f"{self.console}/projector")
        self.next = self.find("[name=next]")

    def type(self, keys):
        expect(self.next).to_have_attribute("aria-disabled", "false")
        self.page.keyboard.type(keys)

    def move_on(self, keys=" "):
        expect(self.next).to_have_attribute("aria-disabled", "false")
        cue = self.next.get_attribute("data-cue")
        self.page.keyboard.type(keys)
        expect(self.next).not_to_have_attribute("data-cue", cue)


def test_a_lesson_runs_on_clicks_and_typed_hands(visit):
    projector = Projector(
        visit,
        {"type": "choice", "title": "One", "prompt": TYPED, "choices": ["007", TYPED], "right": 1},
        {"type": "number", "title": "Two", "prompt": "How many?", "answer": 12500.5},
        {"type": "duplicate", "title": "Three", "rounds": 1, "stack": "AS 9D 7H 10C"},
    )
    page, find, screen = projector.page, projector.find, projector.screen
    expect(find("main")).to_have_attribute("data-link", "online")
    page.get_by_role("switch", name="Without phones").click()
    expect(find(".lobby")).to_contain_text("No phones needed", use_inner_text=True)
    expect(find(".qr:visible, .way-in:visible")).to_have_count(0)

    projector.move_on()
    screen.button(TYPED).dblclick()
    expect(find(".heads")).to_have_text("The class has chosen")
    page.reload()
    expect(screen.button(TYPED)).to_have_attribute("aria-pressed", "true")
    assert screen.accessibility_faults() == []
    projector.move_on()
    expect(find(".votes .picked")).to_contain_text(f"{TYPED} The class’s choice")
    expect(find(".votes .heard")).to_have_text(["", ""])

    projector.move_on()
    expect(find(".prompt")).to_have_text("How many?")
    projector.type("12,500.5\n12\n-4\np ")
    expect(find(".tally-problem")).to_have_text("Hands for “−4”: type a whole number from 0 to 500.")
    expect(find(".paused")).to_be_hidden()
    page.reload()
    hands = page.get_by_label("Hands for that number").nth(1)
    expect(hands).to_have_value("p")
    hands.select_text()
    projector.move_on("3 ")
    expect(find(".votes tbody tr")).to_have_text(["−43", "12,500.5 (right)12"])

    projector.move_on()
    projector.move_on()
    expect(find(".shared-plays span")).to_have_text(["Hit", "Stand", "Double"])
    projector.move_on("2")
    projector.move_on()
    expect(find(".shared-result")).to_contain_text("A,7 against 9: Hit was better than Stand")

    page.goto(f"{projector.console}/report")
    expect(find("[aria-labelledby=by-question] tbody")).to_contain_text(TYPED)
    assert screen.accessibility_faults() == []


def test_the_right_arrow_leads_out_of_a_tally_to_the_reveal(visit):
    projector = Projector(visit, {"type": "choice", "prompt": "Soft?", "choices": ["Yes", "No"], "right": 1})
    page = projector.page
    expect(projector.find("main")).to_have_attribute("data-link", "online")
    page.get_by_role("switch", name="Without phones").click()
    projector.move_on()
    page.get_by_label("Hands for “Yes”").click()
    for key in "1", "ArrowLeft", "ArrowRight", "4", "ArrowRight", "6", "ArrowRight":
        page.keyboard.press(key)
    expect(projector.next).to_be_focused()
    expect(projector.next).to_have_attribute("aria-disabled", "false")
    page.keyboard.press("ArrowRight")
    expect(projector.find(".votes .heard")).to_have_text(["14", "6"])


def test_long_words_and_rows_stay_on_the_stage(visit):
    points = [SENTENCE * 3, SENTENCE * 3, "Donaudampfschiff" * 12, SENTENCE * 2]
    choices = [f"{number} {SENTENCE * 2}" for number in range(6)]
    question = {"prompt": SENTENCE * 2, "choices": choices, "right": 1, "why": SENTENCE * 3}
    projector = Projector(
        visit,
        {
            "type": "slide",
            "title": "One",
            "points": points,
            "hands": [TEN_CARDS],
            "link": "https://a.example/",
        },
        {"type": "choice", "title": "W" * 80, "cards": TEN_CARDS, **question},
    )
    screen = projector.screen
    for shown in ".slide .points", "ul.choices", ".results":
        projector.move_on()
        expect(projector.find(shown)).to_be_visible()
        (stage,), parts = screen.boxes(".stage"), screen.boxes(".stage :is(li, p, h2, a, tbody, .card-body)")
        assert stage["top"] <= min(part["top"] for part in parts)
        assert all(max(part[side] for part in parts) <= stage[side] + 1 for side in ("bottom", "right"))
        assert screen.spilt_words() == []
        assert screen.smallest_text() >= 18
