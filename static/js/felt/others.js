/** The other seats, in a row between the dealer and the player. */

import { totalName } from "../badge.js";
import { clone, find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { fillFan, keepChildren, labelFan, splitInto } from "./fans.js";

/** @import { Scene } from "../table/types.js" */

const row = find(".others");
const newHand = () => clone("other-hand");

/** @type {(string | null)[]} */
let names = [];

/** @param {(string | null)[]} given */
export function nameSeats(given) {
  names = given;
}

/** @type {(scene: Scene, index: number) => string} */
export const seatName = ({ seats }, index) =>
  seats[index].bot
    ? _("Bot %(number)s", { number: seats.slice(0, index + 1).filter((seat) => seat.bot).length })
    : (names[index] ?? _("Seat %(number)s", { number: index + 1 }));

/** @param {Scene} scene */
export function layOthers(scene) {
  const indices = [...scene.seats.keys()].filter(
    (index) => index !== scene.you && (!scene.seats[index].away || scene.seats[index].hands.length),
  );
  row.hidden = !indices.length;
  keepChildren(row, indices.length, () => clone("other-seat")).forEach((place, at) => {
    const { hands } = scene.seats[indices[at]];
    place.dataset.seat = String(indices[at]);
    place.classList.toggle("named", !scene.seats[indices[at]].bot);
    setText(find(".seat-name", place), seatName(scene, indices[at]));
    const places = keepChildren(find(".seat-hands", place), Math.max(hands.length, 1), newHand);
    places.forEach((hand, index) => fillFan(hand, hands[index]?.cards ?? []));
  });
  // The sheet shares the row's width out by these. An empty place counts as a card.
  for (const [name, selector] of [["seats", ".other"], ["hands", ".fan"], ["cards", ".card, .fan:empty"]]) {
    row.style.setProperty(`--${name}`, String(findAll(selector, row).length));
  }
}

/** @param {Scene} scene */
export function labelOthers({ seats }) {
  for (const seat of findAll(".other", row)) {
    findAll(".other-hand", seat).forEach((place, index) => {
      const [hand, total] = [seats[Number(seat.dataset.seat)].hands.at(index), find(".other-total", place)];
      const dealt = hand?.cards.length ? hand : null;
      setText(total, dealt ? String(dealt.total) : "");
      total.title = dealt ? totalName(dealt) : "";
      total.dataset.kind = dealt?.bust ? "bust" : dealt?.blackjack ? "blackjack" : dealt?.soft ? "soft" : "hard";
      if (dealt) labelFan(place, dealt);
    });
  }
}

/** @type {(seat: number, hand: number) => void} */
export function splitOther(seat, hand) {
  splitInto(findAll(`[data-seat="${seat}"] .other-hand`, row)[hand], newHand());
}

/** @param {number | null} seat that is being played */
export function markOther(seat) {
  for (const place of findAll(".other", row)) place.setAttribute("aria-current", String(place.dataset.seat === String(seat)));
}
