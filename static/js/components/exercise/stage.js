/** Draws what lies on the stage: the felt, or loose hands with their figures. */

import { showCardsLeft } from "../cards-left.js";
import { drawChart } from "../chart.js";
import { Felt } from "../felt/felt.js";
import { element, find } from "../../lib/dom.js";
import { decimal, percent, signed } from "../../lib/numbers.js";
import { setUpCardRows } from "./card-rows.js";
import { showTree } from "./tree.js";

/** @import { Board, Columns, Grid, GridCell, Lines, Reading } from "webapp/exercises/screen.py" */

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
    stage.classList.toggle("empty", isEmpty(board));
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

/** @param {Board} board */
export const isEmpty = (board) => Object.values(board).every((part) => !part || (Array.isArray(part) && !part.length));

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
    showPart(find(".lines", place), board.lines, showLines);
    showPart(find(".tree", place), board.tree, showTree);
    showPart(find(".cards-left", place), board.shoe, (part, { left, ...shown }) => showCardsLeft(part, left, shown));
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

/** @type {(part: HTMLElement, lines: Lines) => void} */
function showLines(part, { title, x_label: across, y_label: up, named, crowd, unit, top }) {
  const inChips = { format: (/** @type {number} */ chips) => signed(chips) };
  const asShare = { format: (/** @type {number} */ share) => percent(share), exact: (/** @type {number} */ share) => percent(share, 2) };
  drawChart(part, {
    title,
    x: { label: across, format: (count) => decimal(count, 0), whole: true },
    y: { label: up, zero: true, max: top ?? undefined, ...(unit === "share" ? asShare : inChips) },
    series: [
      ...crowd.map((points) => /** @type {const} */ ({ kind: "faint", tone: "soft", points })),
      ...named.map((line) => /** @type {const} */ ({ kind: "line", tone: line.dashed ? "gain" : "brass", ...line })),
    ],
  });
}
