/** The gradebook. Paper cannot scroll, so it gets a few columns at a time, each lot with the names. */

import { setUpForms } from "../../components/classes/forms.js";
import { element, find, findAll } from "../../lib/dom.js";

const COLUMNS_A_PAGE = 8;

/** @type {(table: HTMLTableElement, first: number) => HTMLElement} */
function pageFrom(table, first) {
  const part = /** @type {HTMLTableElement} */ (table.cloneNode(true));
  for (const row of part.rows) row.replaceChildren(row.cells[0], ...[...row.cells].slice(first, first + COLUMNS_A_PAGE));
  if (first > 1) part.createCaption().textContent = find("h1").textContent;
  const page = element("div", "", { className: "gradebook on-paper" });
  page.append(part);
  return page;
}

addEventListener("beforeprint", () => {
  for (const page of findAll(".on-paper")) page.remove();
  /** @type {HTMLTableElement | null} */
  const table = document.querySelector(".gradebook table");
  if (!table) return;
  for (let first = 1; first < table.rows[0].cells.length; first += COLUMNS_A_PAGE) {
    table.closest("section")?.append(pageFrom(table, first));
  }
});
setUpForms(find("main"));
