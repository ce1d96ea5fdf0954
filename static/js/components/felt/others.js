/** The other seats, in a row between the dealer and the player. */

import { clone, find, findAll, keepCount, setText } from "../../lib/dom.js";
import { SmallSeat } from "../seat.js";
import { seatName } from "./narration.js";

/** @import { Scene } from "./felt.js" */

export class OtherSeats {
  #row;
  /** @type {{place: HTMLElement, seat: SmallSeat, index: number}[]} */
  #shown = [];

  /** @param {HTMLElement} row */
  constructor(row) {
    this.#row = row;
  }

  /**
   * @param {Scene} scene
   * @param {(string | null)[]} names
   */
  lay(scene, names) {
    const { seats, you } = scene;
    const indices = [...seats.keys()].filter((index) => index !== you && (!seats[index].away || seats[index].hands.length));
    this.#row.hidden = !indices.length;
    keepCount(this.#shown, indices.length, () => {
      const place = this.#row.appendChild(clone("other-seat"));
      return { place, seat: new SmallSeat(find(".seat-hands", place)), index: 0 };
    });
    this.#shown.forEach((other, at) => {
      const index = (other.index = indices[at]);
      other.place.dataset.seat = String(index);
      other.place.classList.toggle("named", !seats[index].bot);
      setText(find(".seat-name", other.place), seatName(scene, index, names));
      other.seat.lay(seats[index]);
    });
    // The sheet shares the row's width out by these. An empty place counts as a card.
    for (const [name, selector] of [["seats", ".other"], ["hands", ".fan"], ["cards", ".card, .fan:empty"]]) {
      this.#row.style.setProperty(`--${name}`, String(findAll(selector, this.#row).length));
    }
  }

  /** @param {Scene} scene */
  label({ seats }) {
    for (const { seat, index } of this.#shown) seat.label(seats[index]);
  }

  /** @param {number | null} index */
  seatAt(index) {
    return this.#shown.find((other) => other.index === index)?.seat;
  }

  /** @param {number | null} playing the seat whose turn it is */
  mark(playing) {
    for (const { place, index } of this.#shown) place.setAttribute("aria-current", String(index === playing));
  }
}
