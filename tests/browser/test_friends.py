from playwright.sync_api import expect

from tests.browser.pages import PHONE


def enter(visitor, name, button):
    visitor.page.get_by_label("Name").fill(name)
    visitor.button(button).click()
    return visitor


def finish_round(players):
    """Whatever is dealt, each declines insurance and stands."""
    while not all(player.find("[data-action=bet].legal").count() for player in players):
        for player in players:
            for button in player.find(
                ":is([data-action=decline], [data-action=stand])[aria-disabled=false]"
            ).all():
                button.dispatch_event("click")
        players[0].page.wait_for_timeout(50)


def test_friends_join_by_link_and_play_a_round(visit):
    host = visit("/play?decks=2").ready().tab("Options")
    host.page.get_by_role("link", name="Play with friends").click()
    expect(enter(host, " ", "Open the table").find(".problem")).to_have_text("Type your name.")
    assert host.accessibility_faults() == []
    enter(host, "<b>Al</b>", "Open the table").ready().tab("Options")
    expect(host.find(".terms")).to_contain_text("2 decks")

    guest = enter(
        visit(host.page.get_by_label("Friends join with this link").input_value(), PHONE), "<b>Al</b>", "Join"
    )
    expect(guest.ready().find(".seat-name")).to_have_text(["<b>Al</b>"])
    expect(host.find(".seat-name")).to_have_text(["<b>Al</b> (2)"])
    guest.press("Deal")
    expect(guest.find(".turn-line")).to_contain_text("Waiting for")
    expect(host.find(".turn-line")).to_contain_text("Bet to be dealt in.")
    assert host.accessibility_faults() == guest.accessibility_faults() == []
    guest.page.reload()
    expect(guest.find(".stake b")).to_have_text("10")
    host.press("Deal")
    expect(host.totals).to_have_count(1)
    expect(guest.totals).to_have_count(1)
    finish_round([host, guest])

    codes = "cards => cards.map(card => card.dataset.code)"
    assert host.find(".others .card").evaluate_all(codes) == guest.find(".hands .card").evaluate_all(codes)
    assert guest.overflow() == [0, 0]
    host.button("Give up my seat").click()
    host.button("Take a seat").click()
    expect(host.ready().find(".players li")).to_have_count(2)
