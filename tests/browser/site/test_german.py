"""The real German catalogue, whose words are longer than the English."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, SOFT_17
from tests.support.classes import Classroom

# The button that asks why reaches beyond its label on purpose, to be easier to tap.
_CLIPPED = """() => [...document.querySelectorAll("button:not(.why)")]
  .filter((node) => node.checkVisibility())
  .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1)
  .map((node) => node.textContent.trim())"""


def test_a_hand_fits_a_phone_and_its_count_has_a_decimal_comma(visit):
    visitor = visit(f"{SOFT_17}&surrender=late&lang=de", PHONE)
    for move, total in (
        ("Geben", "Soft 17"),
        ("Ziehen", "Hard 15"),
        ("Ziehen", "Hard 17"),
        ("Stehen", "Hard 17"),
    ):
        visitor.ready().press(move)
        expect(visitor.totals.last).to_contain_text(total)
        assert visitor.ready().page.evaluate(_CLIPPED) == []
        assert visitor.overflow()[0] == 0
    expect(visitor.true_count).to_have_text("0,0")


def test_the_browser_chooses_the_language_until_the_switch_does(visit):
    visitor = visit("/", PHONE, locale="de-AT")
    expect(visitor.button("Geben")).to_be_visible()

    visitor.press_one("Sprache DE").page.get_by_role("link", name="English").click()
    expect(visitor.button("Deal")).to_be_visible()
    visitor.page.goto("/learn")
    expect(visitor.find("h1")).to_have_text("Learn by playing")


def test_students_in_one_room_get_a_question_in_their_own_languages(visit, lan_server):
    room = Classroom(lan_server)
    german, english = (visit(f"/join?code={room.code}", PHONE, locale=each) for each in ("de-DE", "en-GB"))
    for phone, name, join in (german, "Jörg", "Beitreten"), (english, "Ada", "Join"):
        phone.page.get_by_label("Name").fill(name)
        expect(phone.press(join).page.get_by_test_id("own-name")).to_have_text(name)

    room.teacher.catch_up().do("follow", plan="soft-and-hard")
    room.teacher.next()

    expect(german.find(".question")).to_contain_text("Was ist das für eine Hand?")
    expect(english.find(".question")).to_contain_text("What is this hand?")
    choices = english.find(".choices button").all_inner_texts()
    assert len(choices) > 1
    expect(german.find(".choices button")).to_have_text(choices)
