/** The speaker in the bar, and any other switch for sounds on its page. */

import { sound } from "../../components/felt/sounds.js";
import { followSoundChoice } from "../../lib/audio.js";
import { findAll } from "../../lib/dom.js";
import { preferences, savePreferences } from "../../lib/preferences.js";

const switches = /** @type {HTMLInputElement[]} */ (findAll("[name=sounds]"));

function show() {
  for (const each of switches) each.checked = preferences.sounds;
}

for (const each of switches) {
  each.addEventListener("change", () => {
    savePreferences({ sounds: each.checked });
    show();
    followSoundChoice();
    sound("chip");
  });
}
show();
