/** The viewer's own seat: each hand with its total, its result and its chips. */

import { clone, find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { chips } from "../../lib/numbers.js";
import { Hand } from "../hand.js";
import { Circle } from "./circle.js";
import { HandRow } from "./hand-row.js";
import { markNet, resultParts } from "./results.js";

/** @import { HandView } from "webapp/engine/view.py" */
/** @typedef {{chosen: number | null, choose: (spot: number) => void}} SpotChoice */
/** @typedef {{hands: HandView[], next_bets: number[]}} Holding */

/** @type {(seat: Holding) => number} */
export const spotsShown = ({ hands, next_bets: bets }) => Math.max((hands.at(-1)?.spot ?? 0) + 1, bets.length);

class OwnHand extends Hand {
  constructor() {
    super(clone("hand"));
    this.circle = new Circle(find(".circle", this.place));
    find(".fan", this.place).after(this.badge);
  }

  /** @param {HandView | null} view */
  showFacts(view) {
    const [result, total] = [find(".result", this.place), find(".badge-total", this.place)];
    const [words, net] = view ? resultParts(view) : ["", ""];
    setText(find("span", result), words);
    setText(find("b", result), net);
    this.place.classList.toggle("doubled", Boolean(view?.doubled));
    this.place.classList.toggle("settled", Boolean(view?.outcome));
    markNet(result, view?.net ?? null);
    if (view?.cards.length) {
      total.dataset.testid = "hand-total";
      this.showTotal(view);
    } else {
      delete total.dataset.testid;
      delete this.badge.dataset.kind;
    }
    return this.label(view ?? {});
  }
}

export class Seat {
  /** @param {HTMLElement} place holds the hands and nothing else */
  constructor(place) {
    this.row = new HandRow(place, () => new OwnHand());
    this.lay({ hands: [], next_bets: [] });
  }

  /** @param {Holding} seat */
  lay(seat) {
    const places = placesOf(seat);
    this.row.lay(places.map(({ hand }) => hand?.cards ?? []));
    this.row.place.dataset.count = String(places.length);
    this.row.place.classList.toggle("crowded", places.length > 2);
    this.row.place.classList.toggle("two-rows", places.length > 6);
    places.forEach(({ spot, opensSpot }, at) => {
      const { place, circle } = this.row.hands[at];
      if (spotsShown(seat) > 1) circle.place.dataset.spot = String(spot + 1);
      else delete circle.place.dataset.spot;
      place.classList.toggle("split-off", !opensSpot);
      place.style.setProperty("--aside", String((2 * at + 1) / places.length - 1));
    });
  }

  /**
   * @param {Holding} seat
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  label(seat) {
    const places = placesOf(seat);
    return this.row.hands.flatMap((shown, at) => shown.showFacts(places[at]?.hand ?? null));
  }

  /**
   * @param {Holding} seat
   * @param {SpotChoice} [choice] makes buttons of the circles, where there are several
   * @returns {HTMLElement[]} the chips that are new
   */
  showStakes(seat, choice) {
    return placesOf(seat).flatMap(({ hand, spot, opensSpot }, at) => {
      const { circle, place } = this.row.hands[at];
      const nextBet = opensSpot ? seat.next_bets.at(spot) : undefined;
      const button = find(".choose-spot", place);
      button.hidden = !choice || seat.next_bets.length < 2 || nextBet === undefined;
      button.setAttribute("aria-pressed", String(choice?.chosen === spot));
      button.setAttribute("aria-label", _("Spot %(number)s: %(chips)s", { number: spot + 1, chips: chips(nextBet ?? 0) }));
      button.onclick = () => choice?.choose(spot);
      return circle.show(hand && !hand.outcome ? hand.bet : (nextBet ?? 0));
    });
  }
}

/**
 * Every hand, and then an empty place for each spot that has none.
 * @param {Holding} seat
 */
function placesOf(seat) {
  /** @type {{hand: HandView | null, spot: number, opensSpot: boolean}[]} */
  const places = seat.hands.map((hand, at) => ({ hand, spot: hand.spot, opensSpot: seat.hands[at - 1]?.spot !== hand.spot }));
  for (let spot = (places.at(-1)?.spot ?? -1) + 1; spot < spotsShown(seat); spot++) places.push({ hand: null, spot, opensSpot: true });
  return places;
}
