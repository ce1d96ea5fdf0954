/** The form for this browser's preferences. */

import { find } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";
import { preferences, savePreferences } from "../preferences.js";

const form = find(".options-form");

const showTags = () => document.body.classList.toggle("with-tags", preferences.tags);

export function toggleTags() {
  find("[name=tags]", form).click();
}

form.addEventListener("change", () => {
  savePreferences(readFields(form));
  showTags();
});
fillFields(form, preferences);
showTags();
