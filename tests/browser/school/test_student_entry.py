import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.support.school.stored_class import Browser, StoredClass, database_of
from webapp.drills.setup import DrillSetup
from webapp.school.codes import grouped
from webapp.school.tasks import DrillTask
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.members import MemberStore


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database)


def assert_sound(visitor):
    assert visitor.overflow()[0] == 0
    assert visitor.spilt_words() == visitor.accessibility_faults() == []


def join_as(visitor, name):
    visitor.page.get_by_label("Name").fill(name)
    return visitor.press("Join")


def expect_name(page, name):
    expect(page.get_by_test_id("own-name")).to_have_text(name)


def test_a_newcomer_notes_their_code_and_needs_it_at_another_device(visit, server, group):
    group.give(DrillTask("total", DrillSetup(), 3))
    phone = join_as(visit(f"/join?code={group.code}", PHONE, server=server), "Ann")
    note = phone.page.get_by_role("region", name="Write down your personal code")
    expect(note).to_be_in_viewport(ratio=1)
    code = grouped(MemberStore(group.database).of_class(group.id)[0].code)
    expect(note).to_contain_text(code)
    assert_sound(phone)
    note.get_by_role("link").click()
    expect(phone.page.get_by_text(code).locator("visible=true")).to_have_count(0)
    phone.page.get_by_text("Show my personal code").click()
    expect(phone.page.get_by_test_id("personal-code")).to_be_visible()

    laptop = join_as(visit(f"/join?code={group.code}", PHONE, server=server), "ann")
    laptop.page.get_by_role("textbox", name="Personal code").fill(code.lower())
    assert_sound(laptop)
    expect_name(laptop.press_one("Sign in").page, "Ann")
    laptop.button("Start").dblclick()
    expect(laptop.page).to_have_url(re.compile("/drill$"))
    assert len(group.scored()) == 1


def test_the_next_student_finds_nothing_of_the_last_by_back_or_in_another_tab(visit, server, group):
    (ann,) = group.add("Ann")
    begun = group.begin(ann, group.give(DrillTask("total", DrillSetup(), 3)))
    tablet = visit(f"/join?code={ann.code}", PHONE, server=server)
    page = tablet.page
    expect(page).to_have_url(f"{server.url}/join")
    expect_name(tablet.press("Join").page, "Ann")
    tabs = [page.context.new_page() for _ in range(2)]
    for tab, path in zip(tabs, ("/work", f"/work/{begun.id}/drill"), strict=True):
        tab.goto(server.url + path)
        expect(tab.locator("body")).to_contain_text("Ann")

    expect(tablet.press_one("Sign out").page).to_have_url(f"{server.url}/join")
    page.go_back()
    for each in page, tabs[0]:
        expect(each.get_by_role("textbox", name="Code")).to_have_value("")
    expect(tabs[1].locator("[data-error=not_your_work]")).to_be_visible()
    for each in page, *tabs:
        expect(each.locator("body")).not_to_contain_text("Ann")


def test_a_second_al_does_not_carry_on_as_the_one_who_forgot_to_sign_out(visit, server, group):
    tablet = join_as(visit(f"/join?code={group.code}", PHONE, server=server), "Al")
    page = tablet.page
    expect_name(page, "Al")
    page.goto(f"/join?code={group.code}")
    expect_name(join_as(tablet, "Al").press_one("Yes, continue as Al").page, "Al")
    expect(page.locator("#new-code")).to_be_hidden()
    page.goto(f"/join?code={group.code}")
    join_as(tablet, "Al").press_one("No, I am also called Al").press_one("I am new, and also called Al")
    expect_name(page, "Al (2)")


def test_a_student_with_nothing_to_do_finds_what_has_just_been_assigned(visit, server, group):
    phone = join_as(visit(f"/join?code={group.code}", PHONE, server=server), "Ann")
    expect_name(phone.page, "Ann")
    group.give(DrillTask("total", DrillSetup(), 3))
    phone.page.get_by_role("link", name="Look for new work").click()
    expect(phone.button("Start")).to_be_visible()


def test_a_room_knows_who_is_signed_in_and_asks_about_another_name(visit, server, group):
    Browser(server, group.token).call(f"/api/page/classes/{group.id}/rooms")
    (room,) = AssignmentStore(group.database).rooms_of(group.id)
    tablet = join_as(visit(f"/join?code={room.code}", PHONE, server=server), "Ann")
    page = tablet.page
    expect_name(page, "Ann")
    expect(page.locator("#new-code")).to_be_in_viewport(ratio=1)
    assert_sound(tablet)

    page.get_by_role("link", name="Not you?").click()
    expect(tablet.button("Continue as Ann")).to_be_visible()
    assert_sound(tablet)
    expect_name(tablet.press_one("Continue as Ann").page, "Ann")
    page.get_by_role("link", name="Not you?").click()
    expect_name(join_as(tablet, "Ben").press_one("Yes, continue as Ann").page, "Ann")
    page.get_by_role("link", name="Not you?").click()
    expect_name(join_as(tablet, "Ben").press_one("No, sign them out and join as Ben").page, "Ben")
