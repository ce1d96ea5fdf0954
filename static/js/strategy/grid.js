/** The three charts. Each is one stop for the Tab key, and the arrow keys move within it. */

import { clone, element, find, findAll } from "../dom.js";
import { describePlay, handName, hasChanged, keyOf, LETTERS, rowName, smallLetter } from "./cells.js";

/** @import { Cell } from "./cells.js" */

const UPCARDS = findAll("th[data-up]", find(".chart")).map((heading) => heading.dataset.up ?? "");

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -UPCARDS.length, ArrowDown: UPCARDS.length };

/**
 * @param {string[]} hands the rows of all three charts
 * @param {(hand: string, up: string) => HTMLElement} cellAt
 */
export function fillCharts(hands, cellAt) {
  for (const chart of findAll(".chart")) {
    const rows = hands.filter((hand) => hand.startsWith(chart.dataset.kind ?? "")).map((hand) => {
      const row = element("tr", "");
      row.appendChild(element("th", rowName(hand))).setAttribute("scope", "row");
      row.append(...UPCARDS.map((up) => cellAt(hand, up)));
      return row;
    });
    find("tbody", chart).replaceChildren(...rows);
  }
}

/**
 * @param {Map<string, Cell>} cells
 * @param {Map<string, Cell>} before
 */
export function showCharts(cells, before) {
  const hands = [...new Set([...cells.values()].map((cell) => cell.hand))];
  // Charts put the aces last.
  hands.push(...hands.splice(hands.indexOf("pair A"), 1));
  fillCharts(hands, (hand, up) => {
    const key = keyOf({ hand, up });
    return cellElement(/** @type {Cell} */ (cells.get(key)), before.get(key));
  });
  for (const chart of findAll(".chart")) find("button", chart).tabIndex = 0;
}

/** @param {(key: string) => void} choose */
export function onCell(choose) {
  for (const chart of findAll(".chart")) {
    chart.addEventListener("click", ({ target }) => {
      const key = target instanceof Element && target.closest("button")?.dataset.key;
      if (key) choose(key);
    });
    chart.addEventListener("keydown", (event) => {
      const [buttons, stride] = [findAll("button", chart), ARROWS[event.key]];
      const here = buttons.findIndex((button) => button === event.target);
      const next = stride && buttons[here + stride];
      if (!next) return;
      event.preventDefault();
      for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
      next.focus();
    });
  }
}

/** @param {string | null} key */
export function markChosen(key) {
  for (const button of findAll(".chart button")) button.setAttribute("aria-pressed", String(button.dataset.key === key));
}

/**
 * @param {Cell} cell
 * @param {Cell | undefined} before
 */
function cellElement(cell, before) {
  const made = clone("cell");
  const button = find("button", made);
  Object.assign(button.dataset, { key: keyOf(cell), play: cell.action });
  button.classList.toggle("changed", hasChanged(cell, before));
  button.setAttribute("aria-label", `${handName(cell)}: ${describePlay(cell, before)}`);
  find("b", button).textContent = LETTERS[cell.action];
  find("small", button).textContent = smallLetter(cell);
  return made;
}
