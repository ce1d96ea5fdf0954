"""Hands and seats, mounted several times on a page that knows nothing of them."""

from playwright.sync_api import expect

_MOUNT = """async (withSeats) => {
  const load = (name) => import(new URL(`../../js/components/${name}.js`, document.styleSheets[0].href));
  const [{ Hand }, { Seat }] = await Promise.all([load("hand"), load("felt/seat")]);
  const place = (id) => document.body.appendChild(Object.assign(document.createElement("div"), { id }));
  window.hands = ["a", "b"].map((id) => new Hand(place(id)));
  window.seats = withSeats && ["c", "d", "e"].map((id) => new Seat(place(id)));
}"""
_SEAT = """([at, hands]) => {
  const held = hands.map(([total, ...cards]) => ({ cards, total, bet: 1000 * (at + 1), spot: 0 }));
  const view = { hands: held, next_bets: [] };
  seats[at].lay(view);
  seats[at].label(view);
}"""


def mounted(visit, with_seats=False):
    """A seat is cut from the felt's templates, so it needs a page that has a felt."""
    visitor = visit("/" if with_seats else "/hand")
    visitor.page.evaluate(_MOUNT, with_seats)
    return visitor


def codes(visitor, selector):
    return visitor.find(f"{selector} .card").evaluate_all("cards => cards.map((card) => card.dataset.code)")


def test_each_hand_keeps_its_own_cards_and_total(visit):
    visitor = mounted(visit)
    run = visitor.page.evaluate
    run("hands[0].show({ cards: ['AS', '6H'], values: [11, 6] }).showTotal({ total: 17, soft: true })")
    run("hands[1].show({ cards: ['AD', null], values: [11] }).showUnknown('?')")

    assert run("hands[0].lay(['AS', '6H', '9C']).map((card) => card.dataset.code)") == ["9C"]
    assert run("hands[0].label({ values: [1, 6, 9] }).length") == 1
    assert (codes(visitor, "#a"), codes(visitor, "#b")) == (["AS", "6H", "9C"], ["AD", ""])
    expect(visitor.find(":is(#a, #b) .ace-value:not([hidden])")).to_have_text(["1", "11"])
    expect(visitor.find(":is(#a, #b) .badge-total")).to_have_text(["Soft 17", "?"])

    # The hole card is turned where it lies, and a card that differs is a new one.
    assert run("hands[1].lay(['AD', 'KS']).length") == 0
    assert run("hands[0].lay(['AS', '2D']).length") == 1
    assert (codes(visitor, "#a"), codes(visitor, "#b")) == (["AS", "2D"], ["AD", "KS"])


def test_a_split_at_one_seat_leaves_the_others_alone(visit):
    visitor = mounted(visit, with_seats=True)
    run = visitor.page.evaluate
    for at, hand in enumerate([[16, "8S", "8H"], [20, "KS", "QH"], [9, "4C", "5C"]]):
        run(_SEAT, [at, [hand]])
    run("() => { seats[0].row.split(0); seats[0].row.mark(1); }")
    assert codes(visitor, "#c [aria-current=true]") == ["8H"]

    run(_SEAT, [0, [[11, "8S", "3D"], [8, "8H"]]])
    expect(visitor.find("#c .badge-total")).to_have_text(["Hard 11", "Hard 8"])
    expect(visitor.find("#d :is(.badge, .result)")).to_have_text(["Hard 20", "Bet 20"])
    expect(visitor.find("#e :is(.badge, .result)")).to_have_text(["Hard 9", "Bet 30"])
    assert (codes(visitor, "#d"), codes(visitor, "#e")) == (["KS", "QH"], ["4C", "5C"])
    expect(visitor.find(":is(#d, #e) [aria-current]")).to_have_count(0)
