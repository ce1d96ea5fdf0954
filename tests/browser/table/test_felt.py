"""The table itself: its seats, its chips, and how a round ends."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_SCREEN, LAPTOP, PHONE, overlap
from tests.browser.table.test_friends import enter
from tests.browser.table.test_practice import back, choose

DEALER_BUSTS = "/play?stack=10S+10D+9H+6C+KC"
# 19, a pair of eights and a soft 18, against a 6 that draws to 21.
THREE_SPOTS = "/play?stack=10S+8S+AH+6D+9H+8H+7C+10C+3D+KD+9C+5S"
SIZES = (*EVERY_SCREEN, (375, 553), (820, 1180), (1024, 768))
PIECES = ".felt :is(.fan, .badge, .result, .reasons, .ending, .circle, .balance, .pile > *, .seat-name)"

# Each slide of a stack of chips, as where it starts and ends, and each figure that the balance shows.
_WATCH = """() => {
  window.seen = [];
  const centre = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const nearest = ([x, y]) => [".chip-rack", ".hands .circle", ".balance b"]
    .map((name) => [name, centre(document.querySelector(name))])
    .sort(([, a], [, b]) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y))[0][0];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, options) {
    if (this.matches(".chip-stack")) {
      const [x, y] = centre(this);
      const ends = [frames[0], frames.at(-1)].map(({ transform }) => new DOMMatrix(transform));
      seen.push(ends.map(({ e, f }) => nearest([x + e, y + f])).join(" to "));
    }
    return animate.call(this, frames, options);
  };
  const balance = document.querySelector(".balance b");
  new MutationObserver(() => seen.push(balance.textContent)).observe(balance, { childList: true });
}"""


def watched(visit, path, play):
    table = visit(path, moving=True).press("Deal")
    expect(table.button(play)).to_have_attribute("aria-disabled", "false")
    table.page.evaluate(_WATCH)
    expect(table.press(play).button("Deal")).to_have_attribute("aria-disabled", "false")
    return table.page.evaluate("seen")


def test_winnings_come_from_the_dealer_and_the_balance_counts_as_they_arrive(visit):
    seen = watched(visit, DEALER_BUSTS, "Stand")
    assert seen[:3] == [".chip-rack to .hands .circle", *[".hands .circle to .balance b"] * 2]
    balances = [int(figure.replace(",", "")) for figure in seen[3:]]
    assert 990 < balances[0] < balances[-1] == 1010
    assert balances == sorted(balances)


def test_a_lost_bet_is_swept_to_the_dealer(visit):
    assert watched(visit, "/play?stack=10S+10D+6H+7C+KC", "Hit") == [".hands .circle to .chip-rack"]


@pytest.mark.parametrize(
    ("path", "presses", "ending", "net"),
    [
        (DEALER_BUSTS, "b s", "Dealer busts! You win 10.", "+10"),
        ("/play?stack=AS+9D+KH+7C", "b", "Blackjack! You win 15.", "+15"),
        ("/play?stack=10S+10D+6H+7C+KC", "b h", "You lose 10.", "−10"),
        ("/play?stack=10S+10D+9H+9C", "b s", "Your bet comes back.", ""),
        ("/play?stack=10S+AD+9H+KC", "b i", "In all, you break even.", ""),
        ("/play?stack=8S+7D+8H+10C+10H+9S", "b p s s", "In all, you win 10.", "+10"),
    ],
)
def test_a_round_ends_with_its_sum_which_outlasts_a_reload(visit, path, presses, ending, net):
    table = visit(path).keys(presses)
    for _visit in range(2):
        expect(table.find(".ending")).to_have_text(ending)
        expect(table.find(".ending")).to_be_visible()
        expect(table.find(".round-net")).to_have_text(net)
        table.page.reload()


def test_the_last_round_of_a_shoe_keeps_its_ending(visit):
    table = visit(DEALER_BUSTS + "&reshuffle_below=1", PHONE).press("Deal Stand").ready()
    expect(table.find(".announcement")).to_contain_text("shuffled")
    [news], [ending] = table.boxes(".announcement"), table.boxes(".ending")
    assert not overlap(news, ending)


def test_a_friends_spots_stay_together(visit):
    host = enter(visit("/friends"), "Ada", "Open the table").ready()
    guest = enter(visit(host.page.url), "Bo", "Join")
    choose(guest.ready(), spots="3")
    expect(guest.find(".hands .circle")).to_have_count(3)
    guest.ready().press("Deal")
    expect(host.find(".others.after .other")).to_have_count(3)
    expect(guest.find(".others.before .other")).to_have_count(1)


def test_the_next_deal_brings_back_the_headline(visit):
    table = visit(DEALER_BUSTS + "+5S+9D+6H+7C").press("Deal Stand")
    expect(table.find(".headline")).to_have_css("opacity", "0")
    expect(table.ready().press("Deal").find(".ending")).to_be_hidden()
    expect(table.find(".headline")).to_have_css("opacity", "1")
    expect(table.find(".legend textPath")).to_have_text(["Blackjack pays 3 to 2", "Dealer stands on all 17s"])


def test_chips_are_stacked_as_they_are_tapped(visit):
    table = visit("/", PHONE).ready()
    for chip in 5, 5, 1, 25, 5, 5, 5:
        table.press_one(f"Add {chip}")
    expect(table.find(".hands .stake b")).to_have_text("51")
    stack = table.find(".hands .chip").evaluate_all("chips => chips.map((chip) => Number(chip.dataset.chip))")
    assert stack == [5, 5, 1, 25, 5, 5, 5]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=str)
def test_every_bot_has_its_name_cards_chips_and_result(visit, size):
    table = back(choose(visit("/play?seed=4", size).ready(), bots="6"))
    expect(table.find(".seat-name:visible")).to_have_text(["Lynx", "Wren", "Otter", "Fox", "Owl", "Hare"])
    expect(table.press("Deal").find(".other .card:visible")).to_have_count(12)
    expect(table.find(".other .circle .chip:visible")).to_have_count(6)
    results = table.ready().press("Stand").find(".other .result:visible")
    expect(results).to_have_text(["±0", "−2", "−1", "−1", "+2", "+2"])
    assert table.accessibility_faults() == []


def test_a_split_on_three_spots_fits_every_screen(visit):
    table = choose(visit(THREE_SPOTS).ready(), spots="3")
    expect(table.find(".hands .circle")).to_have_count(3)
    for presses, totals in [
        ("Deal Stand Split", ["Hard 19", "Hard 11", "Hard 8", "Soft 18"]),
        ("Double Stand Stand", ["Hard 19", "Hard 21", "Hard 17", "Soft 18"]),
    ]:
        expect(table.press(presses).ready().totals).to_have_text(totals)
        for width, height in SIZES:
            table.page.set_viewport_size({"width": width, "height": height})
            assert not [pair for pair in combinations(table.boxes(PIECES), 2) if overlap(*pair)], width
            assert table.overflow() == [0, 0], width
    spots = table.find(".hands .circle").evaluate_all("all => all.map((circle) => circle.dataset.spot)")
    assert spots == ["1", "2", "2", "3"]
    expect(table.find(".ending")).to_have_text("In all, you lose 30.")


def test_on_a_phone_the_hand_in_play_is_large_and_the_others_are_small(visit):
    table = back(choose(visit(THREE_SPOTS, PHONE).ready(), spots="3"))
    expect(table.find(".hands .circle")).to_have_count(3)
    for press, total in ("Deal", "Hard 19"), ("Stand", "Hard 16"):
        expect(table.press(press).ready().find(".hand[aria-current=true] .badge-total")).to_have_text(total)
        [large] = table.boxes(".hand[aria-current=true] .fan")
        assert all(
            large["height"] > 1.5 * fan["height"] for fan in table.boxes(".hand[aria-current=false] .fan")
        )


def test_the_piles_have_their_names_before_the_table_has_answered(visit):
    table = visit("/about", PHONE)
    table.page.route_web_socket("**/*", lambda _line: None)
    table.page.goto("/")
    expect(table.find(".link-state")).to_have_text("Connecting…")
    for pile in ".shoe", ".tray":
        expect(table.find(f"{pile} .figure span")).to_have_css("clip-path", "none")
