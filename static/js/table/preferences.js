/** Choices that belong to this browser, not to a seat. */

import { find } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";

const KEY = "soft17.preferences";
const form = find(".options-form");

/** `pace` multiplies the time of every animation. */
export const preferences = { pace: 1, tags: false, keys: true };

function adopt() {
  Object.assign(preferences, readFields(form));
  document.body.classList.toggle("with-tags", preferences.tags);
}

export function toggleTags() {
  find("[name=tags]", form).click();
}

form.addEventListener("change", () => {
  adopt();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Where storage is switched off, the choice still lasts as long as the page.
  }
});

try {
  fillFields(form, { ...preferences, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") });
  adopt();
} catch {
  fillFields(form, preferences);
}
