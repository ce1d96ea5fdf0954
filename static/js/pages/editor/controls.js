/** The controls of a step's form for texts, numbers, switches and lists. */

import { element, find } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { decimal } from "../../lib/numbers.js";
import { asTyped, readNumber } from "../../lib/typed-numbers.js";

/** @import { Field } from "webapp/lessons/editing/forms.py" */
/** @import { Manner } from "./draft.js" */
/** @import { Values } from "./pending.js" */

/** @typedef {(values: Values, manner?: Manner) => void} Emit */

/**
 * @typedef {object} Control
 * @property {HTMLElement} place
 * @property {string[]} names of the fields that it shows
 * @property {(values: Values) => void} show
 * @property {HTMLElement} [input] what the field's label names. Without one, it is a group.
 * @property {boolean} [isLabelled] it labels its own parts
 */

/** @type {(text: string, most: number) => string | undefined} */
export function lengthProblem(text, most) {
  const over = [...text].length - most;
  return over > 0 ? ngettext("Too long to save: take out %(count)s character.", "Too long to save: take out %(count)s characters.", over) : undefined;
}

/** @type {(event: InputEvent) => boolean} */
export const breaksLine = ({ inputType }) => /^insert(LineBreak|Paragraph)/.test(inputType);

/** Its text is drawn by the style, so that a search of the page does not find it twice. */
function twinOf(/** @type {string} */ line) {
  const made = element("p", "", { dir: "auto" });
  made.dataset.text = line;
  return made;
}

/**
 * A text box that is as tall as its text.
 * @param {(text: string) => void} onInput
 * @param {boolean} [hasLines]
 */
export function growingBox(onInput, hasLines = false) {
  const input = /** @type {HTMLTextAreaElement} */ (element("textarea", "", { rows: hasLines ? 2 : 1, dir: "auto" }));
  const twin = element("div", "", { className: "twin", ariaHidden: "true" });
  const place = element("div", [twin, input], { className: "grows" });
  const fit = () => twin.replaceChildren(...input.value.split("\n").map(twinOf));
  place.classList.toggle("has-lines", hasLines);
  input.addEventListener("beforeinput", (event) => !hasLines && breaksLine(event) && event.preventDefault());
  input.addEventListener("input", () => {
    fit();
    onInput(input.value);
  });

  /** @param {string} text */
  function write(text) {
    input.value = text;
    fit();
  }

  return { place, input, write };
}

/** @type {(field: Field, emit: Emit) => Control} */
export function text({ name, most }, emit) {
  const box = growingBox((typed) => emit({ [name]: typed }, { isTyped: true, problem: lengthProblem(typed, most) }));
  return { ...box, names: [name], show: (values) => box.write(values[name] ?? "") };
}

/** @type {(field: Field, emit: Emit) => Control} */
export function lines({ name, most, rows }, emit) {
  const box = growingBox((typed) => {
    const items = typed.split("\n").filter((line) => line.trim());
    const tooMany = rows && items.length > rows ? _("Too many lines to save: the most is %(most)s.", { most: rows }) : undefined;
    emit({ [name]: items }, { isTyped: true, problem: tooMany ?? items.map((line) => lengthProblem(line, most)).find(Boolean) });
  }, true);
  return { ...box, names: [name], show: (values) => box.write(values[name].join("\n")) };
}

/** @type {(field: Field, emit: Emit) => Control} */
export function number({ name, least, most, is_whole, is_optional }, emit) {
  // A phone's number pad has no minus sign.
  const input = /** @type {HTMLInputElement} */ (element("input", "", { inputMode: least < 0 ? "text" : "numeric", autocomplete: "off" }));
  const range = { least: decimal(least, 0), most: decimal(most, 0) };
  const wanted = is_whole ? _("Type a whole number from %(least)s to %(most)s.", range) : _("Type a number from %(least)s to %(most)s.", range);
  let isUnfinished = false;

  function read() {
    const typed = input.value;
    if (is_optional && !typed.trim()) return emit({ [name]: null }, { isTyped: true });
    const { value, doubt } = readNumber(typed, most);
    if (value >= least && value <= most && (!is_whole || Number.isInteger(value))) emit({ [name]: value }, { isTyped: true });
    else emit({ [name]: typed }, { problem: (!is_whole && doubt) || wanted });
  }

  // An empty field or a lone sign is on its way to a number, and gets no complaint until it is left.
  input.addEventListener("input", () => {
    isUnfinished = /^[\s+\-−.,]*$/.test(input.value) && !(is_optional && !input.value);
    if (!isUnfinished) read();
  });
  input.addEventListener("change", () => isUnfinished && read());
  const written = (/** @type {number | string | null} */ value) => (typeof value === "number" ? asTyped(value) : (value ?? ""));
  return { place: input, input, names: [name], show: (values) => void (input.value = written(values[name])) };
}

/** @type {(label: string, onChange: (isOn: boolean) => void) => {place: HTMLElement, box: HTMLInputElement}} */
export function labelledSwitch(label, onChange) {
  const place = element("label", [element("input", "", { type: "checkbox" }), label], { className: "switch" });
  const box = /** @type {HTMLInputElement} */ (find("input", place));
  box.setAttribute("role", "switch");
  box.addEventListener("change", () => onChange(box.checked));
  return { place, box };
}

/** @type {(field: Field, emit: Emit) => Control} */
export function onOrOff({ name, label }, emit) {
  const { place, box } = labelledSwitch(label, (isOn) => emit({ [name]: isOn }));
  return { place, names: [name], isLabelled: true, show: (values) => void (box.checked = values[name]) };
}

/** @type {(field: Field, emit: Emit) => Control} */
export function list({ name, options }, emit) {
  const input = /** @type {HTMLSelectElement} */ (element("select", options.map(([value, label]) => new Option(label, value))));
  input.addEventListener("change", () => emit({ [name]: input.value }));
  return { place: input, input, names: [name], show: (values) => void (input.value = values[name]) };
}
