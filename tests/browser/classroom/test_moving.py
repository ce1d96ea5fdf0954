"""Prepared at home, taught at school, and erased."""

from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE
from tests.support.postgresql import sql
from tests.support.stored_lessons import AWKWARD, document

LONG_WORD = "Wahrscheinlichkeitsrechnung" * 2


def prepare(visit, server, titles, size=LAPTOP):
    home = visit("/class", size)
    for title in titles:
        key = home.page.evaluate("fetch('/api/page/lessons', {method: 'POST'}).then((sent) => sent.json())")
        sql(server.db, f"UPDATE lessons SET document = '{document(title)}' WHERE id = '{key['page'][-20:]}'")
    home.page.reload()
    return home


def is_sound(visitor):
    return (visitor.overflow()[0], visitor.accessibility_faults()) == (0, [])


def test_a_link_brings_a_lesson_to_school_and_the_teacher_takes_it_away_again(visit, lan_server):
    home = prepare(visit, lan_server, [AWKWARD])
    field, news = home.page.get_by_label("Link for your other browser"), home.find(".elsewhere [role=status]")
    home.page.route("**/moving/link?*", lambda route: route.abort(), times=1)
    home.press_one("Make a link")
    expect(home.find(".elsewhere .problem")).to_contain_text("cannot be reached")
    home.press_one("Make a link").press_one("Withdraw the link")
    expect(news).to_have_text("The link no longer works.")
    expect(field).to_be_hidden()
    home.button("Make a link").dblclick()
    home.press_one("Copy the link")
    expect(news).to_have_text("The link is copied.")
    assert is_sound(home)

    school = visit(field.input_value(), PHONE)
    assert school.page.url.endswith("/class/moving")
    assert is_sound(school)
    school.button("Bring them here").dblclick()
    expect(school.find(".inventory li")).to_have_text([AWKWARD])
    assert is_sound(school)
    school.page.get_by_role("link", name="Go to the Teach page").click()
    expect(school.page.get_by_role("heading", name=AWKWARD)).to_be_visible()
    home.page.reload()
    expect(home.button("Shut out other browsers")).to_be_visible()

    school.press_one("Remove from this browser").press_one("Remove them")
    expect(school.page.get_by_text("Are your classes, rooms and lessons in another browser?")).to_be_visible()
    home.press_one("Shut out other browsers").press_one("Shut them out")
    expect(news).to_have_text("Other browsers are shut out.")
    expect(home.page.get_by_role("heading", name="Prepare at home")).to_be_focused()


def test_a_teacher_who_never_played_sees_a_long_list_and_both_buttons_before_erasing(visit, lan_server):
    titles = [AWKWARD, LONG_WORD, "מאיה (2)", *(f"Week {number}" for number in range(12))]
    home = prepare(visit, lan_server, titles, PHONE).press_one("Erase my data")
    listed = home.find("dialog .inventory bdi")
    expect(listed).to_have_count(len(titles) + 1)
    assert set(titles) < set(listed.all_inner_texts())
    expect(home.button("Keep my data")).to_be_focused()
    for part in home.find("dialog h2"), home.button("Erase everything"):
        expect(part).to_be_in_viewport(ratio=1)
    assert home.find(".inventory").evaluate("(list) => list.scrollWidth === list.clientWidth")
    assert is_sound(home)

    home.press_one("Erase everything")
    expect(home.page.get_by_role("heading", name="Your data is erased")).to_be_visible()
    assert home.page.context.cookies() == []
    assert sql(lan_server.db, f"SELECT id FROM lessons WHERE document LIKE '%{LONG_WORD}%'") == []
