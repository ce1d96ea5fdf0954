"""A room in browsers: its console, its projector and its students' phones."""

import json

from playwright.sync_api import expect

from tests.browser.pages import PHONE, PROJECTOR, Visitor
from tests.support.servers import eventually

NAMES = ("Zoë", "<b>Al</b>", "=1+1")
POST = """async ([path, body]) => {
  const reply = await fetch(path, { method: "POST", body, headers: { "Content-Type": "application/json" } });
  return (await reply.json()).page;
}"""


def upload_lesson(page, steps):
    """Adds "Monday" to the teacher's own lessons, and gives its key."""
    lines = ['title = "Monday"']
    for step in steps:
        lines += ["[[step]]", *(f"{key} = {json.dumps(value)}" for key, value in step.items())]
    return page.evaluate(POST, ["/api/page/lesson-files", "\n".join(lines)]).split("/")[-1]


class Lesson:
    def __init__(self, visit, title, names=NAMES, **options):
        self.console = visit("/class", **options).press_one(f"Open a room {title}")
        self.code = self.console.page.get_by_test_id("room-code").inner_text()
        with self.console.page.expect_popup() as opened:
            self.console.page.get_by_role("link", name="Open the projector view").click()
        self.projector = Visitor(opened.value)
        self.projector.page.set_viewport_size({"width": PROJECTOR[0], "height": PROJECTOR[1]})
        # Their buttons are there before their scripts are.
        for screen in self.console, self.projector:
            expect(screen.find("main")).to_have_attribute("data-link", "online")
        self.phones = [self.join(visit("/join", PHONE, **options), name) for name in names]
        self.next = self.projector.find("[name=next]")
        expect(self.projector.find(".arrivals li")).to_have_text(list(reversed(names)))

    def join(self, phone, name):
        phone.page.get_by_label("Code").fill(self.code.lower())
        phone.page.get_by_label("Name").fill(name)
        expect(phone.press("Join").page.get_by_test_id("own-name")).to_have_text(name)
        return phone

    def press(self):
        """On the projector's keyboard, as a teacher with one screen does."""
        ready = self.projector.find(":is([name=next], [name=reopen]):visible[aria-disabled=false]")
        expect(ready).to_have_count(1)
        cue = self.next.get_attribute("data-cue")
        self.projector.page.keyboard.press("Space")
        expect(self.next).not_to_have_attribute("data-cue", cue)
        expect(ready).to_have_count(1)

    def answer(self):
        """Each phone in its own way, so that some are right and some are wrong."""
        for place, phone in enumerate(self.phones):
            expect(phone.find(".question:not(.revealed):visible .receipt")).to_be_empty()
            if count := phone.find(".choices button").count():
                phone.find(".choices button").nth(place % count).click()
            else:
                phone.press(f"{place} Minus Send")
            expect(phone.find(".receipt")).to_contain_text("Sent")
        expect(self.projector.find(".heads")).to_have_text("3 of 3 answered")

    def play_duplicate(self):
        for phone in self.phones:
            moves = phone.find(
                ":is([data-action=bet], [data-action=stand], [data-action=decline])[aria-disabled=false]"
            )
            finished = phone.page.get_by_text("That was your last round")
            while eventually(lambda: moves.count() or finished.count()) and not finished.count():  # noqa: B023
                moves.click()
        expect(self.projector.find(".heads")).to_have_text("3 of 3 finished")

    def check_screens(self):
        projector = self.projector
        assert projector.smallest_text() >= 28
        assert min((card["height"] for card in projector.boxes(".card")), default=180) >= 180
        assert (
            max(box["bottom"] for box in projector.boxes(".stage *:not(.visually-hidden *, .recounting *)"))
            <= projector.boxes(".drive")[0]["top"]
        )
        assert projector.overflow() == self.console.overflow() == [0, 0]
        assert self.phones[0].overflow()[0] == 0
        for screen in projector, self.console, self.phones[0]:
            assert screen.accessibility_faults() == []


def scrolled_to_end(console):
    """Anywhere else, a small console's sticky bar lies over whichever row happens to be passing."""
    console.page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    return console
