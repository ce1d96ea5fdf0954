/** Draws what lies on the stage: the felt, or loose hands with their figures. */

import { drawChart } from "../chart.js";
import { clone, element, find } from "../dom.js";
import { playSteps, showView } from "../felt/director.js";
import { announce } from "../felt/furniture.js";
import { _ } from "../language.js";
import { decimal, signed } from "../numbers.js";
import { showCardRows } from "./card-rows.js";

/** @import { Bars, Board, Cell, Felt, Figure, Fortunes, Grid } from "./types.js" */

/**
 * @param {Board} board
 * @param {Board | null} before what it follows from, if the learner has just made a move
 */
export async function showBoard(board, before) {
  find(".at-table").hidden = !board.felt;
  find(".board").hidden = Boolean(board.felt);
  document.body.classList.toggle("with-tags", board.felt?.shows.includes("tags") ?? true);
  if (board.felt) return showFelt(board.felt, before?.felt ?? null);
  showPart(".board-figures", board.figures.length ? board.figures : null, showFigures);
  showPart(".columns", board.bars, showColumns);
  showPart(".cells", board.grid, showGrid);
  showPart(".fortunes", board.fortunes, showFortunes);
  await showCardRows(board.hands, Boolean(before));
}

/**
 * @param {Felt} felt
 * @param {Felt | null} before
 */
async function showFelt(felt, before) {
  find(".count").hidden = !felt.shows.includes("count");
  if (before) await playSteps(before.view, felt.steps);
  else announce("");
  showView(felt.view);
}

/**
 * @template T
 * @param {string} selector
 * @param {T | null} content
 * @param {(part: HTMLElement, content: T) => void} show
 */
function showPart(selector, content, show) {
  find(selector).hidden = !content;
  if (content) show(find(selector), content);
}

/** @type {(part: HTMLElement, figures: Figure[]) => void} */
function showFigures(part, figures) {
  part.replaceChildren();
  for (const { label, text, operator } of figures) {
    const figure = element("p", "", { className: "figure" });
    figure.append(element("span", label), " ", element("b", text));
    part.append(...(operator ? [element("i", operator)] : []), figure);
  }
}

/** @type {(part: HTMLElement, bars: Bars) => void} */
function showColumns(part, { caption, bars, reach }) {
  const values = [...reach, ...bars.map((bar) => bar.value ?? 0)];
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const span = high - low || 1;
  part.style.setProperty("--zero", String(high === low ? 0.5 : -low / span));
  find("figcaption", part).textContent = caption;
  const columns = bars.map(({ label, value, text, marked, tag }) => {
    const column = clone("column");
    column.classList.toggle("marked", marked);
    column.classList.toggle("below", (value ?? 0) < 0);
    column.style.setProperty("--length", String(Math.abs(value ?? 0) / span));
    find(".column-label span", column).textContent = label;
    find(".column-tag", column).textContent = tag;
    find("b", column).textContent = text;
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

/** @param {Cell} content */
function newCell({ text, kind, spoken }) {
  const [cell, mark] = [element("td", ""), element("span", text)];
  mark.dataset.kind = kind;
  if (spoken) {
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", spoken);
  }
  cell.append(mark);
  return cell;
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
