"""What a newcomer is shown, and the ways on from the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, PROJECTOR, SIDEWAYS, overlap


def deal_a_hand_to_play(table):
    """A staged table gives no hint, so the cards are left to chance, which may deal a blackjack or an ace."""
    while table.keys("b").ready().find("[data-action=hit]").get_attribute("aria-disabled") == "true":
        table.page.evaluate("localStorage.clear()")
        table.page.goto("/play")
    return table


def test_three_hints_come_at_their_moments_and_never_again(visit):
    table = visit("/", PHONE).ready()
    hint, lesson = (
        table.find(".first-hint"),
        table.page.get_by_role("link", name="New to blackjack?", exact=True),
    )
    expect(hint).to_contain_text("then press Deal")
    expect(lesson).to_have_attribute("href", "/learn/how-to-play")
    expect(deal_a_hand_to_play(table).find(".first-hint")).to_contain_text("Hit takes a card")
    expect(lesson).to_be_hidden()
    expect(table.press("Stand").find(".count .first-hint")).to_contain_text("You can play without it.")
    expect(table.page.get_by_role("log")).to_contain_text("You can play without it.")

    for path in table.page.url, "/play":
        table.page.goto(path)
        expect(table.ready().find(".first-hint, .hinting")).to_have_count(0)


@pytest.mark.parametrize("code", ["en", "de", "it"])
def test_a_hint_covers_nothing_and_moves_no_button(visit, code):
    table = visit(f"/?lang={code}").ready()

    def check(moment):
        expect(table.find(f"[data-hint={moment}] .first-hint")).to_be_visible()
        places = []
        for width, height in (375, 553), PHONE, SIDEWAYS, LAPTOP, PROJECTOR:
            table.page.set_viewport_size({"width": width, "height": height})
            # The second hint has the place of the idle chips.
            chips = "" if moment == "play" else ", .bet > *"
            things = table.boxes(f".felt, .panel, .count .figure, .hide-count, [data-action]{chips}")
            [hint] = table.boxes(".first-hint")
            assert not [thing for thing in things if overlap(hint, thing)], (moment, width)
            assert table.overflow() == [0, 0], (moment, width)
            places.append(table.boxes("[data-action]"))
        return places

    places = check("bet")
    deal_a_hand_to_play(table)
    assert check("play") == places
    table.keys("s").ready()
    assert check("count") == places


def test_the_challenge_is_named_once_when_a_shoe_ends(visit):
    table = visit("/play?decks=1&reshuffle_below=0.9&stack=10S+10D+9H+9C+10H+9D+9S+10C").ready()
    link = table.find(".felt").get_by_role("link", name="Try the one-shoe challenge")
    expect(table.find("#coach a")).to_have_attribute("href", "/challenge")
    expect(table.press("Deal Stand").ready().find(".felt [href='/challenge']")).to_have_count(0)
    table.press("Deal Stand")
    expect(link).to_have_attribute("href", "/challenge")
    table.press("Deal")
    expect(link).to_be_hidden()
