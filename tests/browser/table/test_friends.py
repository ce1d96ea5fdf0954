from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE
from tests.support.networks import NetworkedServer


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

    expect(host.press_one("Copy the link").find(".sharing")).to_contain_text("The link is copied.")

    guest = enter(
        visit(host.page.get_by_label("Friends join with this link").input_value(), PHONE),
        "<b>A\ufe0fl</b>",
        "Join",
    )
    expect(guest.ready().find(".seat-name")).to_have_text(["<b>Al</b>"])
    expect(host.find(".seat-name")).to_have_text(["<b>A\ufe0fl</b> (2)"])
    guest.press("Deal")
    expect(guest.find(".turn-line")).to_contain_text("Waiting for")
    expect(host.find(".turn-line")).to_contain_text("Bet to be dealt in.")
    assert host.accessibility_faults() == guest.accessibility_faults() == []
    guest.page.reload()
    expect(guest.find(".hands .stake b")).to_have_text("10")
    host.press("Deal")
    expect(host.totals).to_have_count(1)
    expect(guest.totals).to_have_count(1)
    finish_round([host, guest])

    codes = "cards => cards.map(card => card.dataset.code)"
    assert host.find(".others .card").evaluate_all(codes) == guest.find(".hands .card").evaluate_all(codes)
    assert guest.overflow() == [0, 0]
    host.press_one("Give up my seat").press_one("Give it up")
    expect(host.button("Take a seat")).to_be_focused()
    host.page.keyboard.press("Enter")
    expect(host.ready().find(".players li")).to_have_count(2)
    expect(host.button("Deal")).to_be_focused()


def test_the_host_can_turn_the_timer_off_whatever_a_friend_is_called(visit):
    host = enter(visit("/friends"), "Ada", "Open the table").ready().tab("Options")
    link = host.page.get_by_label("Friends join with this link").input_value()
    guest = enter(visit(link, PHONE), "W" * 40, "Join").ready().press("Deal")
    expect(host.find(".turn-line b")).not_to_be_empty()
    assert host.boxes("[name=seconds]")[0]["right"] <= LAPTOP[0]
    host.page.get_by_label("Time for a turn").select_option(label="No limit")
    expect(guest.find(".turn-line b")).to_be_empty()
    expect(guest.tab("Options").page.get_by_text("The host sets the time")).to_be_visible()


def test_the_invitation_is_offered_on_each_network(visit, tmp_path):
    with NetworkedServer(tmp_path, {"Wi-Fi": "172.20.10.2", "Ethernet": "10.1.2.3"}) as server:
        host = enter(visit("/friends", server=server), "Ada", "Open the table").ready().tab("Options")
        table_id = host.page.url.split("/")[-1]
        for address in "10.1.2.3", "172.20.10.2":
            host.page.get_by_label("Network").select_option(origin := f"http://{address}:{server.port}")
            link = host.page.get_by_label("Friends join with this link")
            expect(link).to_have_value(f"{origin}/friends/{table_id}")
