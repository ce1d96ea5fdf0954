/** The form for this browser's preferences. */

import { sound } from "../../components/felt/sounds.js";
import { fillFields, readFields } from "../../components/form-fields.js";
import { followSoundChoice } from "../../lib/audio.js";
import { find } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { preferences, savePreferences } from "../../lib/preferences.js";

/** @param {HTMLElement} form */
export function setUpPreferences(form) {
  const showTags = () => document.body.classList.toggle("with-tags", preferences.tags);
  form.addEventListener("change", ({ target }) => {
    savePreferences(readFields(form));
    showTags();
    if (target !== find("[name=sounds]", form)) return;
    followSoundChoice();
    sound("chip");
  });
  onKeys(["T"], find("[name=tags]", form), { evenHidden: true });
  fillFields(form, preferences);
  showTags();
}
