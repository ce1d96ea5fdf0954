/** The index plays that the rules on show allow, listed by their action. */

import { element, find, findAll } from "../dom.js";
import { _ } from "../language.js";
import { signed } from "../numbers.js";
import { handName } from "./cells.js";

/** @typedef {{insurance: number | null, plays: {hand: string, up: string, index: number, action: string}[]}} Indices */

const place = find(".indices");

/**
 * @param {Indices} indices
 * @param {URLSearchParams} rules
 */
export function showIndices({ insurance, plays }, rules) {
  place.hidden = false;
  find(".no-indices").hidden = insurance !== null;
  find(".with-indices").hidden = insurance === null;
  find(".drill-indices").setAttribute("href", `/drills?${new URLSearchParams([["drill", "index-plays"], ...rules])}`);
  const named = plays.map((play) => ({ ...play, name: handName(play) }));
  const all = insurance === null ? [] : [...named, { name: _("Any hand against A"), index: insurance, action: "insure" }];
  for (const list of findAll("table", place)) {
    const rows = all.filter(({ action }) => action === list.dataset.action).map(({ name, index }) => {
      const row = element("tr", "");
      row.appendChild(element("th", name)).setAttribute("scope", "row");
      row.append(element("td", signed(index)));
      return row;
    });
    find("tbody", list).replaceChildren(...rows);
    list.hidden = !rows.length;
  }
}
