/** Draws what lies on the stage: the felt, or loose hands with their figures. */

import { drawChart } from "../chart.js";
import { Felt } from "../felt/felt.js";
import { element, find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal, signed } from "../../lib/numbers.js";
import { setUpCardRows } from "./card-rows.js";

/** @import { Board, Columns, Fortunes, Grid, GridCell, Reading } from "webapp/exercises/screen.py" */

/**
 * @param {HTMLElement} stage
 * @returns {(board: Board, before: Board | null) => Promise<void>} `before` is what it follows from, if the learner
 *   has just made a move
 */
export function setUpStage(stage) {
  const count = find(".count", stage);
  const felt = new Felt(find(".felt", stage), count);
  const showBoard = setUpBoard(find(".board", stage));
  return async (board, before) => {
    find(".at-table", stage).hidden = !board.felt;
    find(".board", stage).hidden = Boolean(board.felt);
    const parts = [board.felt, board.hands.length, board.figures.length, board.bars, board.grid, board.fortunes];
    stage.classList.toggle("empty", !parts.some(Boolean));
    stage.classList.toggle("with-tags", board.felt?.shows.includes("tags") ?? true);
    if (board.felt) {
      count.hidden = !board.felt.shows.includes("count");
      if (before?.felt) await felt.play(before.felt.view, board.felt.steps);
      else felt.cloth.announce("");
      return felt.show(board.felt.view);
    }
    await showBoard(board, Boolean(before));
  };
}

/**
 * For all of a board but its felt.
 * @param {HTMLElement} place holds templates/parts/board.html
 * @returns {(board: Board, moving: boolean) => Promise<void>}
 */
export function setUpBoard(place) {
  const showCardRows = setUpCardRows(find(".card-rows", place));
  return (board, moving) => {
    showPart(find(".board-figures", place), board.figures.length ? board.figures : null, showFigures);
    showPart(find(".columns", place), board.bars, showColumns);
    showPart(find(".cells", place), board.grid, showGrid);
    showPart(find(".fortunes", place), board.fortunes, showFortunes);
    return showCardRows(board.hands, moving);
  };
}

/**
 * @template T
 * @param {HTMLElement} part
 * @param {T | null} content
 * @param {(part: HTMLElement, content: T) => void} show
 */
function showPart(part, content, show) {
  part.hidden = !content;
  if (content) show(part, content);
}

/** @type {(part: HTMLElement, figures: Reading[]) => void} */
function showFigures(part, figures) {
  part.replaceChildren();
  for (const { label, text, operator } of figures) {
    const figure = element("p", [element("span", label), " ", element("b", text)], { className: "figure" });
    part.append(...(operator ? [element("i", operator)] : []), figure);
  }
}

/** @type {(part: HTMLElement, bars: Columns) => void} */
function showColumns(part, { caption, bars, reach }) {
  const values = [...reach, ...bars.map((bar) => bar.value ?? 0)];
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const span = high - low || 1;
  part.style.setProperty("--zero", String(high === low ? 0.5 : -low / span));
  find("figcaption", part).textContent = caption;
  const columns = bars.map(({ label, value, text, marked, tag }) => {
    const name = element("span", [element("span", label), " ", element("span", tag, { className: "column-tag" })], { className: "column-label" });
    const plot = element("span", [element("b", text)], { className: "column-plot" });
    const column = element("li", [name, " ", plot]);
    column.classList.toggle("marked", marked);
    column.classList.toggle("below", (value ?? 0) < 0);
    column.style.setProperty("--length", String(Math.abs(value ?? 0) / span));
    return column;
  });
  find("ol", part).replaceChildren(...columns);
}

/** @type {(part: HTMLElement, grid: Grid) => void} */
function showGrid(part, { caption, heads, rows }) {
  const table = /** @type {HTMLTableElement} */ (part);
  const header = (/** @type {string} */ text, /** @type {string} */ scope) =>
    element(text ? "th" : "td", text, text ? { scope } : {});
  table.replaceChildren(element("caption", caption));
  table.createTHead().insertRow().append(header("", "col"), ...heads.map((head) => header(head, "col")));
  const body = table.createTBody();
  for (const [name, cells] of rows) body.insertRow().append(header(name, "row"), ...cells.map(newCell));
}

/** @param {GridCell} content */
function newCell({ text, kind, spoken }) {
  const mark = element("span", text, spoken ? { role: "img", ariaLabel: spoken } : {});
  mark.dataset.kind = kind;
  return element("td", [mark]);
}

/** @type {(part: HTMLElement, fortunes: Fortunes) => void} */
function showFortunes(part, { rounds, players, average }) {
  const points = (/** @type {number[]} */ path) => path.map((chips, at) => [rounds[at], chips]);
  drawChart(part, {
    title: _("What counters win and lose"),
    x: { label: _("Rounds"), format: (count) => decimal(count, 0), whole: true },
    y: { label: _("Chips"), format: (chips) => signed(chips), zero: true },
    series: [
      ...players.map((path) => /** @type {const} */ ({ kind: "faint", tone: "soft", points: points(path) })),
      { kind: "line", name: _("Average"), points: points(average) },
    ],
  });
}
