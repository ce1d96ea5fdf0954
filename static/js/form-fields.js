/** Fills and reads forms made of the fields in templates/parts/form_fields.html. */

import { findAll } from "./dom.js";

/** @typedef {Record<string, string | number | boolean>} Values */

/** @type {(form: HTMLElement) => (HTMLInputElement | HTMLSelectElement)[]} */
const fieldsOf = (form) => findAll(".field [name]", form);

/** Scaling leaves dust, as in 0.07 * 100. */
const tidy = (/** @type {number} */ value) => Number(value.toPrecision(12));

/**
 * @param {HTMLElement} form
 * @param {Values} values
 */
export function fillFields(form, values) {
  for (const field of fieldsOf(form)) {
    const value = values[field.name];
    if (field instanceof HTMLSelectElement) field.value = JSON.stringify(value);
    else if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = String(tidy(Number(value) * Number(field.dataset.scale)));
  }
}

/**
 * @param {HTMLElement} form
 * @returns {Values}
 */
export function readFields(form) {
  const entries = fieldsOf(form).map((field) => {
    if (field instanceof HTMLSelectElement) return [field.name, JSON.parse(field.value)];
    if (field.type === "checkbox") return [field.name, field.checked];
    return [field.name, tidy(field.valueAsNumber / Number(field.dataset.scale))];
  });
  return Object.fromEntries(entries);
}
