/** A step's values as plain words: for a built-in lesson, and for comparing two tabs' versions. */

import { element } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { asTyped } from "../../lib/typed-numbers.js";

/** @import { Field } from "webapp/lessons/editing/forms.py" */
/** @import { Values } from "./pending.js" */

/** @type {Record<string, string>} */
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @type {(field: Field, values: Values) => string[]} */
export function inWords({ name, control, options }, values) {
  const value = values[name];
  if (control === "switch") return [value ? _("Yes") : _("No")];
  if (control === "list") return options.filter(([key]) => key === value).map(([, label]) => label);
  if (control === "choices") return value.map((/** @type {string} */ text, /** @type {number} */ index) => (index + 1 === values.right ? `${text} ✓` : text));
  const items = [value ?? []].flat().map((each) => (typeof each === "number" ? asTyped(each) : each)).filter(Boolean);
  return control === "cards" ? items.map((text) => text.replace(/[SHDC]/g, (/** @type {string} */ suit) => SIGNS[suit])) : items;
}

/** @type {(lines: string[]) => HTMLElement[]} */
export const paragraphs = (lines) => lines.map((line) => element("p", line, { dir: "auto" }));

/** @type {(fields: Field[], values: Values) => HTMLElement} */
export function reading(fields, values) {
  const told = fields.filter(({ name, is_extra }) => name !== "title" && !is_extra && values[name] !== false);
  const rows = told.map((field) => ({ field, lines: inWords(field, values) })).filter(({ lines }) => lines.length);
  return element("dl", rows.map(({ field, lines }) => element("div", [element("dt", field.label), element("dd", paragraphs(lines))])), { className: "reading" });
}
