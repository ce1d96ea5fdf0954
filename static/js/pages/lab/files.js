/** A run's figures as CSV, and the saving of files. */

import { spreadsheetsUseComma } from "../../lib/numbers.js";
import { takePress } from "../../lib/once.js";

/** @import { Plot } from "webapp/lab/plots.py" */
/** @import { RunProgress } from "webapp/lab/runs.py" */
/** @typedef {(string | number | null)[]} Row */

const COLUMNS = ["chart", "series", "x_name", "x", "y_name", "value", "low", "high"];
/** Without this mark, Excel takes the file for a Windows code page. */
const BYTE_ORDER_MARK = "\ufeff";
/** Where numbers have a decimal comma, spreadsheets expect semicolons, and read 1.5 as the 1st of May. */
const [DELIMITER, POINT] = spreadsheetsUseComma() ? ";," : ",.";
const KEEP_MS = 60_000;

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function save(name, type, text) {
  takePress();
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * What was run, then a row for each figure of each set-up, and for each point of each chart.
 * @param {RunProgress} progress
 * @param {string[]} setups their names
 */
export function asCsv({ done, link, findings }, setups) {
  const figureRows = findings.figures.flatMap(({ name, cells }) =>
    cells.map(({ value, low, high }, side) => ["", setups[side], "", "", name, value, low, high]),
  );
  const facts = Object.entries({ link: `/lab?${new URLSearchParams(link)}`, done });
  const factRows = facts.map((fact) => ["", "", "", "", ...fact, null, null]);
  const rows = [COLUMNS, ...factRows, ...figureRows, ...findings.plots.flatMap(plotRows)];
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(cellText).join(DELIMITER)}\r\n`).join("");
}

/** @type {(plot: Plot) => Row[]} */
const plotRows = ({ title, x, y, series }) =>
  series.flatMap(({ kind, name, points }) =>
    (kind === "faint" ? [] : points).map(([at, value, more]) => [
      ...[title, name ?? "", x.label, x.names?.[at] ?? at, y.label],
      ...(kind === "band" ? [null, value, more] : more ? [value, value - more, value + more] : [value, null, null]),
    ]),
  );

/** @param {Row[number]} cell */
function cellText(cell) {
  if (typeof cell === "number") return String(Number(cell.toPrecision(10))).replace(".", POINT);
  return cell ? `"${cell.replaceAll('"', '""')}"` : "";
}
