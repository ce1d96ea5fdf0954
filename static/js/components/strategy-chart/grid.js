/** The three charts. Each is one stop for the Tab key, and the arrow keys move within it. */

import { clone, element, find, findAll } from "../../lib/dom.js";
import { describePlay, handName, hasChanged, keyOf, LETTERS, rowName, smallLetter } from "./cells.js";

/** @import { ChartCell } from "webapp/odds/model.py" */

const upcardsOf = (/** @type {HTMLElement} */ chart) => findAll("th[data-up]", chart).map((heading) => heading.dataset.up ?? "");

/**
 * @param {HTMLElement} place
 * @param {string[]} hands the rows of all three charts
 * @param {(hand: string, up: string) => HTMLElement} cellAt
 */
export function fillCharts(place, hands, cellAt) {
  for (const chart of findAll(".chart", place)) {
    const rows = hands
      .filter((hand) => hand.startsWith(chart.dataset.kind ?? ""))
      .map((hand) => element("tr", [element("th", rowName(hand), { scope: "row" }), ...upcardsOf(chart).map((up) => cellAt(hand, up))]));
    find("tbody", chart).replaceChildren(...rows);
  }
}

/**
 * @param {HTMLElement} place
 * @param {Map<string, ChartCell>} cells
 * @param {Map<string, ChartCell>} before
 */
export function showCharts(place, cells, before) {
  const hands = [...new Set([...cells.values()].map((cell) => cell.hand))];
  // Charts put the aces last.
  hands.push(...hands.splice(hands.indexOf("pair A"), 1));
  fillCharts(place, hands, (hand, up) => {
    const key = keyOf({ hand, up });
    return cellElement(/** @type {ChartCell} */ (cells.get(key)), before.get(key));
  });
  for (const chart of findAll(".chart", place)) find("button", chart).tabIndex = 0;
}

/** @type {(place: HTMLElement, choose: (key: string) => void) => void} */
export function onCell(place, choose) {
  for (const chart of findAll(".chart", place)) {
    chart.addEventListener("click", ({ target }) => {
      const key = target instanceof Element && target.closest("button")?.dataset.key;
      if (key) choose(key);
    });
    chart.addEventListener("keydown", (event) => {
      const [buttons, row] = [findAll("button", chart), upcardsOf(chart).length];
      const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
      const here = buttons.findIndex((button) => button === event.target);
      const next = stride && buttons[here + stride];
      if (!next) return;
      event.preventDefault();
      for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
      next.focus();
    });
  }
}

/** @type {(place: HTMLElement, key: string | null) => void} */
export function markChosen(place, key) {
  for (const button of findAll(".chart button", place)) button.setAttribute("aria-pressed", String(button.dataset.key === key));
}

/**
 * @param {ChartCell} cell
 * @param {ChartCell | undefined} before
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
