/** Loose hands on an exercise's stage. */

import { clone, element, find, showLine } from "../../lib/dom.js";
import { totalName } from "../../lib/totals.js";
import { Hand } from "../hand.js";
import { dropAce, pause } from "../motion.js";

/** @import { CardRow } from "webapp/exercises/screen.py" */

/**
 * @param {HTMLElement} area
 * @returns {(rows: CardRow[], moving: boolean) => Promise<void>} `moving` if they follow from what is there now
 */
export function setUpCardRows(area) {
  /** @type {Hand[]} */
  let hands = [];
  return async (rows, moving) => {
    area.hidden = !rows.length;
    area.dataset.count = String(rows.length);
    area.classList.toggle("with-totals", rows.some((row) => row.total));
    if (!moving || hands.length !== rows.length) {
      hands = rows.map(newRow);
      area.replaceChildren(...hands.map(({ place }) => place));
    }
    const dealt = rows.flatMap(({ cards }, at) => {
      hands[at].place.style.setProperty("--cards", String(cards.length));
      return hands[at].lay(cards);
    });
    for (const card of dealt) card.classList.toggle("arriving", moving);
    if (moving && dealt.length) await pause(280);
    await Promise.all(rows.flatMap((row, at) => label(hands[at], row)).map(dropAce));
  };
}

function newRow() {
  const place = element("div", "", { className: "card-row", role: "group" });
  place.append(element("p", "", { className: "row-label", hidden: true }), element("div", "", { className: "fan" }));
  // The badge keeps its room while the cards arrive.
  place.append(clone("badge"));
  return new Hand(place);
}

/**
 * @param {Hand} hand
 * @param {CardRow} row
 * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
 */
function label(hand, row) {
  showLine(find(".row-label", hand.place), row.label);
  hand.badge.hidden = !row.total;
  if (row.total) hand.showTotal(row.total);
  hand.place.setAttribute("aria-label", [row.label, row.total && totalName(row.total)].filter(Boolean).join(": "));
  return hand.label(row);
}
