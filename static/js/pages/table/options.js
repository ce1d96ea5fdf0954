/** The form for this browser's preferences. */

import { fillFields, readFields } from "../../components/form-fields.js";
import { find } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { preferences, savePreferences } from "../../lib/preferences.js";

/** @param {HTMLElement} form */
export function setUpPreferences(form) {
  const showTags = () => document.body.classList.toggle("with-tags", preferences.tags);
  form.addEventListener("change", () => {
    savePreferences(readFields(form));
    showTags();
  });
  onKeys(["T"], find("[name=tags]", form), { evenHidden: true });
  fillFields(form, preferences);
  showTags();
}
