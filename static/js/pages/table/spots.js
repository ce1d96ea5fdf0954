/** How many spots the player bets on: as many as they chose under Practice, where the server allows as many. */

import { notify } from "../../components/controls/notice.js";
import { find, setText } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { preferences, savePreferences } from "../../lib/preferences.js";

/** @import { View } from "webapp/engine/view.py" */

/**
 * @param {HTMLElement} page
 * @param {() => void} changed
 * @returns {(view: View) => number} shows the choice, and gives the number that holds
 */
export function setUpSpots(page, changed) {
  const list = /** @type {HTMLSelectElement} */ (find("[name=spots]", page));
  const note = find(".spots-note", page);

  let wanted = preferences.spots_table === page.dataset.table ? preferences.spots : 0;
  let said = "";

  list.addEventListener("change", () => {
    wanted = Number(list.value);
    savePreferences({ spots: wanted, spots_table: page.dataset.table });
    changed();
  });

  return (view) => {
    const { last_bets: last, next_bets: placed } = view.seats[view.you];
    wanted ||= last.length || 1;
    list.value = String(wanted);
    if (!view.most_spots) return placed.length || last.length || 1;
    const spots = Math.min(wanted, view.most_spots);
    const text = spots < wanted ? whyFewer(view) : spots > 1 ? _("Your bet goes on every spot. Tap a circle to change it alone.") : "";
    setText(note, text);
    // On a phone the Practice tab is out of sight, so the felt says it too: once, and never over other news.
    const isKnown = spots === wanted && last.length > 1;
    if (text !== said && !isKnown && ["", said].includes(find(".notice", page).textContent ?? "")) notify(text);
    said = text;
    return spots;
  };
}

/** @param {View} view */
function whyFewer({ most_spots: most, seats, you, rules }) {
  return seats[you].chips < (most + 1) * rules.min_bet
    ? ngettext("Your chips cover only %(count)s spot.", "Your chips cover only %(count)s spots.", most)
    : ngettext("Everyone shares seven spots, so you have %(count)s spot.", "Everyone shares seven spots, so you have %(count)s spots.", most);
}
