/** A seat's one to four hands. It needs parts/pieces.html, and the sheets cards and felt/*. */

import { clone, find, keepCount, setText } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { chips, signedChips } from "../lib/numbers.js";
import { totalKind, totalName } from "../lib/totals.js";
import { Hand } from "./hand.js";

/** @import { HandView, SeatView } from "webapp/engine/view.py" */

/** @type {Record<NonNullable<HandView["outcome"]>, string>} */
const OUTCOMES = {
  blackjack: pgettext("result of a hand", "Win"),
  win: pgettext("result of a hand", "Win"),
  push: pgettext("result of a hand", "Push"),
  lose: pgettext("result of a hand", "Lose"),
  bust: pgettext("result of a hand", "Lose"),
  surrender: _("Surrendered"),
  void: pgettext("result of a hand", "Returned"),
};

/** @param {HandView} hand */
export function resultText(hand) {
  if (hand.outcome) return `${OUTCOMES[hand.outcome]} ${hand.net ? signedChips(hand.net) : ""}`.trim();
  const amount = { chips: chips(hand.bet) };
  return hand.doubled ? _("Doubled %(chips)s", amount) : _("Bet %(chips)s", amount);
}

/** Cards are laid first and labelled afterwards, so that no figure runs ahead of its card. */
export class Seat {
  /** @type {Hand[]} */
  #hands = [];

  /** @param {HTMLElement} place holds the hands and nothing else */
  constructor(place) {
    this.place = place;
    this.lay({ hands: [] });
  }

  /** @param {Pick<SeatView, "hands">} seat */
  lay({ hands }) {
    const count = Math.max(hands.length, 1);
    keepCount(this.#hands, count, () => new Hand(this.place.appendChild(this.newPlace())));
    this.makeRoom(count);
    this.#hands.forEach((hand, at) => hand.lay(hands[at]?.cards ?? []));
  }

  /**
   * @param {Pick<SeatView, "hands">} seat
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  label({ hands }) {
    return this.#hands.flatMap((hand, at) => {
      this.showFacts(hand, hands.at(at));
      return hand.label(hands[at] ?? {});
    });
  }

  /** @param {number} at the hand whose last card starts a new one */
  split(at) {
    const added = new Hand(this.newPlace());
    this.#hands[at].splitInto(added);
    this.#hands[at].place.after(added.place);
    this.#hands.splice(at + 1, 0, added);
  }

  /** @param {number | null} playing the hand whose turn it is */
  mark(playing) {
    this.#hands.forEach(({ place }, at) => place.setAttribute("aria-current", String(at === playing)));
  }

  /** @protected */
  newPlace() {
    return clone("hand");
  }

  /**
   * @protected
   * @param {number} count of hands
   */
  makeRoom(count) {
    this.place.dataset.count = String(count);
    this.place.classList.toggle("crowded", count > 2);
  }

  /**
   * @protected
   * @param {Hand} hand
   * @param {HandView | undefined} view
   */
  showFacts(hand, view) {
    const [result, total] = [find(".result", hand.place), find(".badge-total", hand.place)];
    setText(result, view ? resultText(view) : "");
    if (view?.outcome) result.dataset.net = String(Math.sign(view.net ?? 0));
    else delete result.dataset.net;
    if (view?.cards.length) {
      total.dataset.testid = "hand-total";
      hand.showTotal(view);
    } else {
      delete total.dataset.testid;
      delete hand.badge.dataset.kind;
    }
  }
}

/** Another player's seat, where each hand has only a small total. */
export class SmallSeat extends Seat {
  /** @protected */
  newPlace() {
    return clone("other-hand");
  }

  /** @protected Whatever holds the seats shares out their room. */
  makeRoom() {}

  /**
   * @protected
   * @param {Hand} hand
   * @param {HandView | undefined} view
   */
  showFacts({ place }, view) {
    const [total, dealt] = [find(".other-total", place), view?.cards.length ? view : null];
    setText(total, dealt ? String(dealt.total) : "");
    total.title = dealt ? totalName(dealt) : "";
    total.dataset.kind = dealt ? totalKind(dealt) : "hard";
  }
}
