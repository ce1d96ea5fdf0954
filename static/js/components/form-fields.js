/** Fills and reads forms made of the fields in templates/parts/form_fields.html. */

import { find, findAll, setText } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { decimal } from "../lib/numbers.js";
import { asTyped, readNumber } from "../lib/typed-numbers.js";
import { avoidClashes } from "./rules/clashes.js";
import { onRuleSet, showRuleSet } from "./rules/sets.js";

/** @typedef {Record<string, string | number | boolean | null>} Values */

/** @type {(form: HTMLElement) => (HTMLInputElement | HTMLSelectElement)[]} */
const fieldsOf = (form) => findAll(".field [name]", form);

/**
 * @param {Element} field
 * @returns {field is HTMLInputElement & {dataset: {scale: string}}}
 */
const isNumberField = (field) => field instanceof HTMLInputElement && "scale" in field.dataset;

/** @type {(field: HTMLElement) => HTMLElement} */
const problemLine = (field) => find(".field-problem", /** @type {HTMLElement} */ (field.closest(".number-field")));

/**
 * Moves the point by a power of ten. Multiplying would leave dust, as in 0.07 * 100.
 * @type {(value: number, scale: number) => number}
 */
const scaled = (value, scale) => Number(`${value}e${Math.round(Math.log10(scale))}`);

/**
 * @param {HTMLElement} form
 * @param {Values} values A field that has none here stays as it is.
 */
export function fillFields(form, values) {
  for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
    const value = values[field.name];
    if (isNumberField(field)) {
      field.value = value === null ? "" : asTyped(scaled(Number(value), Number(field.dataset.scale)));
      showProblem(field, "");
    } else if (field instanceof HTMLSelectElement) field.value = JSON.stringify(value);
    else if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = String(value);
  }
  showRuleSet(form, values);
}

/** @param {HTMLElement} form whose list of rule sets is to fill its fields, and to follow them */
export function followRuleSets(form) {
  avoidClashes(form);
  onRuleSet(form, (rules) => fillFields(form, rules));
  form.addEventListener("change", () => showRuleSet(form, readFields(form)));
}

/**
 * A number that cannot be used is left out. Its field says why, and keeps the form from being submitted.
 * @param {HTMLElement} form
 * @returns {Values}
 */
export function readFields(form) {
  const entries = fieldsOf(form).flatMap((field) => {
    if (isNumberField(field)) {
      const { value, problem } = readField(field);
      return problem ? [] : [[field.name, value && scaled(value, 1 / Number(field.dataset.scale))]];
    }
    if (field instanceof HTMLSelectElement) return [[field.name, JSON.parse(field.value)]];
    return [[field.name, field.type === "checkbox" ? field.checked : field.value]];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {HTMLInputElement} field
 * @returns {{value: number | null, problem: string}} null if it may be left empty, and is
 */
function readField({ value: typed, required, dataset }) {
  if (!required && !typed.trim()) return { value: null, problem: "" };
  const [least, most, isWhole] = [Number(dataset.least), Number(dataset.most), "whole" in dataset];
  const { value, doubt } = readNumber(dataset.scale === "100" ? typed.replace(/[%％]\s*$/, "") : typed, most);
  if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return { value, problem: "" };
  const range = { least: decimal(least, 0), most: decimal(most, 0) };
  const wanted = isWhole
    ? _("Type a whole number from %(least)s to %(most)s.", range)
    : _("Type a number from %(least)s to %(most)s.", range);
  return { value, problem: doubt || wanted };
}

/** @type {(field: HTMLInputElement, problem: string) => void} */
function showProblem(field, problem) {
  const line = problemLine(field);
  field.setCustomValidity(problem);
  field.setAttribute("aria-invalid", String(Boolean(problem)));
  setText(line, problem);
  line.hidden = !problem;
}

/** @param {HTMLElement} form whose number fields are to say what is wrong with them */
export function checkNumberFields(form) {
  for (const field of fieldsOf(form).filter(isNumberField)) {
    const line = problemLine(field);
    field.setAttribute("aria-describedby", (line.id = `field-problem-${findAll(".field-problem").indexOf(line)}`));
    // A complaint waits until the typing is over, but goes as soon as it is met.
    field.addEventListener("input", () => {
      const { problem } = readField(field);
      if (problem) field.setCustomValidity(problem);
      else showProblem(field, "");
    });
    field.addEventListener("change", () => {
      const { value, problem } = readField(field);
      showProblem(field, problem);
      if (!problem && value !== null) field.value = asTyped(value);
    });
    // The browser's own bubble would soon fade, and cannot point into a part that is folded away.
    field.addEventListener("invalid", (event) => {
      event.preventDefault();
      showProblem(field, readField(field).problem);
      field.closest("details")?.setAttribute("open", "");
      if (field !== field.form?.querySelector("input:invalid")) return;
      field.focus();
      line.scrollIntoView({ block: "nearest" });
    });
  }
}
