/** The index plays that the rules on show allow, listed by their action. */

import { handName } from "../../components/strategy-chart/cells.js";
import { element, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { signed } from "../../lib/numbers.js";

/** @import { Indices } from "webapp/odds/queries.py" */

/**
 * @param {HTMLElement} place
 * @param {Indices} indices
 * @param {object} rules those that are not the usual ones
 */
export function showIndices(place, { insurance, plays }, rules) {
  place.hidden = false;
  find(".no-indices", place).hidden = insurance !== null;
  find(".with-indices", place).hidden = insurance === null;
  find(".drill-indices", place).setAttribute("href", link("/drills", { drill: "index-plays", ...rules }));
  const named = plays.map((play) => ({ ...play, name: handName(play) }));
  const all = insurance === null ? [] : [...named, { name: _("Any hand against A"), index: insurance, action: "insure" }];
  for (const list of findAll("table", place)) {
    const rows = all
      .filter(({ action }) => action === list.dataset.action)
      .map(({ name, index }) => element("tr", [element("th", name, { scope: "row" }), element("td", signed(index))]));
    find("tbody", list).replaceChildren(...rows);
    list.hidden = !rows.length;
  }
}
