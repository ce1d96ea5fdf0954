/** A tree of chances for two cards. It is a table, so that it is read out row by row, one path to a row. */

import { element } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { Branch, Tree } from "webapp/exercises/screen.py" */

/** @type {(part: HTMLElement, tree: Tree) => void} */
export function showTree(part, { heads, branches }) {
  const hasResults = branches.some((first) => first.then.some((second) => second.result));
  const names = [...heads, ...(hasResults ? [_("Chance of both")] : [])];
  const rows = branches.flatMap((first) =>
    first.then.map((second, at) => {
      const result = element("td", second.result, { className: `path-result ${second.marked ? "marked" : ""}` });
      return element("tr", [...(at ? [] : [fork(first, branches)]), fork(second, first.then), ...(hasResults ? [result] : [])]);
    }),
  );
  const head = element("thead", [element("tr", names.map((name) => element("th", name, { scope: "col" })))]);
  part.replaceChildren(element("table", [head, element("tbody", rows)]));
}

/** @type {(branch: Branch, siblings: Branch[]) => HTMLElement} */
function fork(branch, siblings) {
  const node = element("span", [element("span", branch.label), " ", element("b", branch.chance)], { className: "node" });
  const cell = element("td", [node], { rowSpan: branch.then.length || 1, className: "fork" });
  cell.classList.toggle("marked", branch.marked);
  cell.classList.toggle("first", branch === siblings[0]);
  cell.classList.toggle("last", branch === siblings.at(-1));
  cell.classList.toggle("goes-on", branch.then.length > 0);
  return cell;
}
