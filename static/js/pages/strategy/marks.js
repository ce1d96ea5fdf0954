/** Prints the indices on the charts' cells, and writes their key. */

import { handName, keyOf, LETTERS } from "../../components/strategy-chart/cells.js";
import { element, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal, signed } from "../../lib/numbers.js";
import { INSURANCE, tellMark } from "./wording.js";

/** @import { Mark } from "webapp/odds/index_marks.py" */
/** @import { Listing } from "./index-lists.js" */

/**
 * The buttons stay, so the keyboard keeps its place when a list arrives.
 * @param {HTMLElement} charts
 * @param {Mark[]} marks
 */
export function showMarks(charts, marks) {
  for (const old of findAll(".chart .index-mark", charts)) old.remove();
  for (const button of findAll(".chart button", charts)) {
    const own = marks.filter((mark) => keyOf(mark) === button.dataset.key);
    button.dataset.plain ??= button.getAttribute("aria-label") ?? "";
    button.setAttribute("aria-label", [button.dataset.plain, ...own.map(tellMark)].join(" "));
    button.append(...own.map(markElement));
  }
}

/**
 * Each kind of mark is explained by the best play that has it.
 * @param {HTMLElement} key
 * @param {Listing} listing
 */
export function showKey(key, { plays, marks, generated }) {
  const ranked = [...marks].sort((one, other) => one.play - other.play);
  const examples = [
    ranked.find((mark) => !mark.unless && !mark.is_below),
    ranked.find((mark) => !mark.unless && mark.is_below),
    ranked.find((mark) => mark.unless),
  ].flatMap((mark) => (mark ? [element("li", [markElement(mark), element("span", [element("b", `${handName(mark)}. `), tellMark(mark)])])] : []));
  const insurance = plays
    .filter(({ hand }) => hand === INSURANCE)
    .map((play) => element("li", [element("b", tellMark({ ...play, is_below: false, unless: null }))], { className: "insurance" }));
  find("ul", key).replaceChildren(...examples, ...insurance);

  const count =
    generated?.ranking.count === "running"
      ? _("Use the running count, which starts each shoe at %(start)s.", { start: signed(generated.starting_count) })
      : _("Use the true count, rounded down.");
  const sides = marks.map((mark) => [keyOf(mark), mark.is_below, mark.unless].join());
  const overlap = new Set(sides).size < sides.length ? [_("Where two apply, the more extreme one decides.")] : [];
  find("p", key).textContent = [_("Play a cell’s letter, unless the count meets an index under it."), count, ...overlap].join(" ");
}

/** @param {Mark} mark */
function markElement({ action, index, is_below: isBelow, unless }) {
  const letter = unless ? LETTERS[action].toLowerCase() : LETTERS[action];
  const parts = [`${letter}${isBelow ? "<" : "≥"}`, decimal(index, 0)].map((part) => element("span", part));
  const made = element("span", parts, { className: unless ? "index-mark second-choice" : "index-mark" });
  made.dataset.play = action;
  return made;
}
