/** What the key says of one question. */

import { element } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { Line, WrongAnswers, Solution } from "webapp/lessons/worksheet_views.py" */

/**
 * A teacher's own words may run from right to left.
 * @type {(tag: string, text: string, className?: string) => HTMLElement}
 */
export const words = (tag, text, className) => element(tag, text, { dir: "auto", ...(className && { className }) });

/** @param {Line} line */
export function newLine({ text, letter, label }) {
  const before = letter ? [element("b", letter, { className: "letter" }), " "] : label ? [element("small", label), " "] : [];
  return [...before, element("bdi", text)];
}

/** @param {Solution} solution */
export function newSolution({ right, reasons, is_near_tie, values_are, values, wrong }) {
  const list = (/** @type {Line[]} */ lines, /** @type {string} */ className) =>
    element("ul", lines.map((line) => element("li", newLine(line))), { className });
  const parts = right.length ? [list(right, right.length > 3 ? "right-answers in-a-row" : "right-answers")] : [];
  if (is_near_tie) parts.push(element("p", _("These are so close that each counts as right."), { className: "reasons" }));
  if (reasons.length) parts.push(words("p", reasons.join(" "), "reasons"));
  if (values.length) parts.push(element("div", [list(values, ""), element("small", values_are ?? "")], { className: "play-values" }));
  return [...parts, ...wrong.map(newWrongAnswers)];
}

/** @param {WrongAnswers} alike */
function newWrongAnswers({ answers, myth, remark }) {
  const given = answers.map(({ letter, text }) => (letter ? `(${letter}) ${text}` : text)).join(", ");
  const cause = myth ? [element("i", _("Myth")), " ", element("q", myth)] : [element("q", remark ?? "")];
  return element("p", [element("b", given), " ", ...cause], { className: "wrong-answers" });
}
