/** Mistakes on the strategy charts, and the drill on the worst of them. */

import { handName, keyOf } from "../../components/strategy-chart/cells.js";
import { fillCharts } from "../../components/strategy-chart/grid.js";
import { element, find } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { decimal } from "../../lib/numbers.js";

/** @import { CellRow } from "webapp/store/history_index.py" */

const MOST_DRILLED = 12;
const MOST_LISTED = 4;
const LARGEST_THAT_FITS = 999;

/** @type {(kind: string, from: number, to: number) => string[]} */
const totals = (kind, from, to) => Array.from({ length: to - from + 1 }, (_unused, at) => `${kind} ${from + at}`);
const ROWS = [...totals("hard", 5, 19), ...totals("soft", 13, 20), ...[..."23456789TA"].map((value) => `pair ${value}`)];

/** The share of mistakes, weighted by their number: a habit is worse than one lapse. */
const weakness = (/** @type {CellRow} */ cell) => cell.mistakes ** 2 / cell.decisions;

/** @param {CellRow} cell */
function describe(cell) {
  const figures = { mistakes: decimal(cell.mistakes, 0), decisions: decimal(cell.decisions, 0) };
  return _("%(mistakes)s of %(decisions)s wrong", figures);
}

/** @type {(cell: CellRow) => boolean} */
const canDrill = ({ hand }) => ROWS.includes(hand) || hand === "insurance";

/** @type {(cell: CellRow) => string} */
const nameOf = (cell) => (cell.hand === "insurance" ? _("Insurance") : handName(cell));

/** @type {(cells: CellRow[]) => string[]} */
const unlisted = ({ length }) => (length > MOST_LISTED ? [ngettext("and %(count)s more", "and %(count)s more", length - MOST_LISTED)] : []);

/**
 * @param {CellRow[]} cells
 * @param {string} tableId
 */
export function showWeakCells(cells, tableId) {
  const missed = cells.filter((cell) => cell.mistakes).sort((a, b) => weakness(b) - weakness(a) || b.cost - a.cost);
  const weak = missed.filter(canDrill).slice(0, MOST_DRILLED);
  const met = new Map(cells.map((cell) => [keyOf(cell), cell]));
  fillCharts(find(".charts"), ROWS, (hand, up) => cellElement(met.get(keyOf({ hand, up })), weak));

  /** @param {CellRow[]} drilled */
  const drillLink = (drilled) => link("/drills", {
    drill: "strategy",
    cells: drilled.map(({ hand, up }) => `${hand}:${up}`).join(",") || null,
    table: tableId,
  });
  find(".flawless").hidden = weak.length > 0;
  Object.assign(find(".drill"), { hidden: !weak.length, href: drillLink(weak) });
  find(".weakest ol").replaceChildren(
    ...weak.slice(0, MOST_LISTED).map((cell) => element("li", [element("b", nameOf(cell)), " ", element("span", describe(cell))])),
    ...unlisted(missed.filter(canDrill)).map((rest) => element("li", rest, { className: "muted" })),
  );

  const others = missed.filter((cell) => !canDrill(cell));
  const named = others.slice(0, MOST_LISTED).map((cell) => `${nameOf(cell)} (${describe(cell)})`);
  const hands = [named.join(", "), ...unlisted(others)].join(" ");
  find(".off-chart").textContent = others.length ? _("Not on the charts: %(hands)s.", { hands }) : "";
}

/**
 * @param {CellRow | undefined} cell
 * @param {CellRow[]} weak
 */
function cellElement(cell, weak) {
  const made = element("td", "");
  made.dataset.state = !cell ? "unmet" : weak.includes(cell) ? "weak" : cell.mistakes ? "missed" : "sound";
  if (!cell) return made;
  const figure = cell.mistakes > LARGEST_THAT_FITS ? `${LARGEST_THAT_FITS}+` : String(cell.mistakes || "✓");
  made.append(element("span", figure, { ariaHidden: "true" }), element("span", describe(cell), { className: "visually-hidden" }));
  made.title = `${handName(cell)}: ${describe(cell)}`;
  return made;
}
