/** The spots of bots and friends, around the table on either side of the viewer. */

import { clone, find, findAll, keepCount, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { signedChips } from "../../lib/numbers.js";
import { totalKind, totalName } from "../../lib/totals.js";
import { Hand } from "../hand.js";
import { Circle } from "./circle.js";
import { HandRow, widthInCards } from "./hand-row.js";
import { seatName } from "./narration.js";
import { markNet, netOf } from "./results.js";
import { spotsShown } from "./seat.js";

/** @import { SeatView } from "webapp/engine/view.py" */
/** @import { Scene } from "./felt.js" */

class OtherSpot {
  seat = 0;
  spot = 0;
  /** In cards. */
  width = 0;

  /** @param {HTMLElement} side */
  constructor(side) {
    this.place = side.appendChild(clone("other-spot"));
    this.row = new HandRow(find(".seat-hands", this.place), () => new Hand(clone("other-hand")));
    this.circle = new Circle(find(".circle", this.place));
  }

  /** @param {SeatView[]} seats */
  handsIn(seats) {
    return seats[this.seat].hands.filter((hand) => hand.spot === this.spot);
  }

  /** @param {SeatView[]} seats */
  lay(seats) {
    const held = this.handsIn(seats).map((hand) => hand.cards);
    if (!held.length) held.push([]);
    this.row.lay(held);
    this.width = held.reduce((sum, cards) => sum + widthInCards(cards), 0);
    this.place.classList.toggle("crowded", held.length > 2);
    this.place.style.setProperty("--hands", String(held.length));
    this.place.style.setProperty("--held", String(this.width));
  }

  /** @param {SeatView[]} seats */
  label(seats) {
    const [hands, seat, result] = [this.handsIn(seats), seats[this.seat], find(".result", this.place)];
    this.row.hands.forEach((shown, at) => {
      const [total, dealt] = [find(".other-total", shown.place), hands[at]?.cards.length ? hands[at] : null];
      setText(total, dealt ? String(dealt.total) : "");
      total.title = dealt ? totalName(dealt) : "";
      total.dataset.kind = dealt ? totalKind(dealt) : "hard";
      shown.label(dealt ?? {});
    });
    const net = netOf(hands);
    setText(result, net === null ? "" : net ? signedChips(net) : "±0");
    markNet(result, net);
    this.place.classList.toggle("settled", net !== null);
    this.place.classList.toggle("sitting-out", seat.sitting_out);
    this.place.title = seat.sitting_out ? _("Sitting out") : "";
    this.circle.show(hands.reduce((sum, hand) => sum + (hand.outcome ? 0 : hand.bet), seat.next_bets[this.spot] ?? 0));
  }
}

export class OtherSeats {
  #sides;

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#sides = findAll(".others", felt).map((place) => ({ place, spots: /** @type {OtherSpot[]} */ ([]) }));
  }

  get spots() {
    return this.#sides.flatMap((side) => side.spots);
  }

  /** Of the left and the right side. */
  get sizes() {
    return this.#sides.map(({ spots }) => ({ spots: spots.length, width: spots.reduce((sum, other) => sum + other.width, 0) }));
  }

  /**
   * @param {Scene} scene
   * @param {(string | null)[]} names
   */
  lay(scene, names) {
    seating(scene).forEach((seated, at) => {
      const { place, spots } = this.#sides[at];
      place.hidden = !seated.length;
      keepCount(spots, seated.length, () => new OtherSpot(place));
      spots.forEach((other, order) => {
        Object.assign(other, seated[order]);
        other.place.dataset.seat = String(other.seat);
        other.place.style.setProperty("--outward", String((at ? order + 0.5 : spots.length - order - 0.5) / spots.length));
        setText(find(".seat-name", other.place), seatName(scene, other.seat, names));
        other.lay(scene.seats);
      });
    });
  }

  /** @param {Scene} scene */
  label({ seats }) {
    for (const other of this.spots) other.label(seats);
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {number} hand of all that seat's
   * @returns the spot that holds it, and its place there
   */
  find({ seats }, seat, hand) {
    const { hands } = seats[seat];
    const other = this.spots.find((each) => each.seat === seat && each.spot === hands[hand]?.spot);
    return other && { other, at: hand - hands.findIndex((each) => each.spot === other.spot) };
  }

  /** @param {OtherSpot | undefined} playing */
  mark(playing) {
    for (const other of this.spots) other.place.setAttribute("aria-current", String(other === playing));
  }
}

/**
 * The spots to the viewer's left and right. Play goes to the right, and comes round again on the left.
 * @param {Scene} scene
 */
function seating({ seats, you }) {
  const spots = seats.flatMap((each, seat) =>
    each.away && !each.hands.length ? [] : Array.from({ length: spotsShown(each) }, (_each, spot) => ({ seat, spot })),
  );
  const [before, after] = [spots.filter(({ seat }) => seat < you), spots.filter(({ seat }) => seat > you)];
  const round = [...after, ...before];
  // The sides are as even as they can be without parting a seat's spots. A tie goes to the true order.
  const cuts = [...round.keys(), round.length].filter((at) => !round[at]?.spot);
  const [onTheRight] = cuts.sort(
    (one, other) =>
      Math.abs(2 * one - round.length) - Math.abs(2 * other - round.length) || Math.abs(one - after.length) - Math.abs(other - after.length),
  );
  return [round.slice(onTheRight), round.slice(0, onTheRight)];
}
