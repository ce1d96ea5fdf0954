/** The form in templates/parts/number_pad.html. Phones' own number keyboards have no minus sign. */

import { find, findAll } from "./dom.js";

/**
 * @param {HTMLElement} form
 * @param {(typed: string) => void} answer the server reads the text, and may ask again
 * @returns {HTMLInputElement} its field
 */
export function setUpNumberPad(form, answer) {
  const field = /** @type {HTMLInputElement} */ (find("input", form));
  for (const key of /** @type {HTMLButtonElement[]} */ (findAll("button[value]", form))) {
    key.addEventListener("click", () => {
      if (field.readOnly) return;
      // A refused answer is left selected, so that a key replaces it as typing would.
      if (field.getAttribute("aria-invalid") && field.selectionStart !== field.selectionEnd) field.value = "";
      field.value = afterKey(field.value, key.value);
      field.removeAttribute("aria-invalid");
    });
    // The focus stays in the field, so that Enter still answers.
    key.addEventListener("mousedown", (event) => event.preventDefault());
  }
  field.addEventListener("input", () => field.removeAttribute("aria-invalid"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field.value);
  });
  return field;
}

/** @type {(text: string, key: string) => string} */
function afterKey(text, key) {
  if (key === "erase") return text.slice(0, -1);
  if (key === "sign") return /^[-−]/.test(text) ? text.slice(1) : `−${text.replace(/^\+/, "")}`;
  return (text + key).slice(0, 8);
}
