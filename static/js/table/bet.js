/** The bet that the next deal will place. It is built from chips or typed, and the server judges it. */

import { find, findAll } from "../dom.js";
import { _ } from "../language.js";
import { CHIP, chips } from "../numbers.js";
import { readChips } from "../typed-numbers.js";
import { showStake } from "../felt/furniture.js";
import { notify } from "./messages.js";

/** @import { View } from "./types.js" */

const FIRST_BET = 10 * CHIP;

export const betField = /** @type {HTMLInputElement} */ (find("[name=bet]"));

const typedSoFar = () => readChips(betField.value).value || 0;

let most = 0;
let readyFor = "";

/**
 * @param {View | null} view
 * @param {boolean} open whether the bet may be changed now
 */
export function showBet(view, open) {
  for (const control of /** @type {HTMLButtonElement[]} */ (findAll(".bet :is(button, input)"))) {
    control.disabled = !open;
  }
  if (!view) return;
  const { min_bet: least, max_bet: limit } = view.rules;
  const seat = view.seats[view.you];
  most = Math.min(limit, seat.chips - (seat.chips % CHIP));
  // A bet that is being built survives a reconnection or a change of options.
  const occasion = [view.round, view.phase, least, most, seat.next_bet].join();
  if (occasion !== readyFor) {
    const wanted = seat.last_bet || FIRST_BET;
    betField.value = String((view.phase === "betting" && !seat.next_bet ? Math.max(least, Math.min(wanted, most)) : wanted) / CHIP);
    betField.removeAttribute("aria-invalid");
  }
  readyFor = occasion;
  if (open) showStake(typedSoFar());
}

/** In hundredths. Null, after saying why, if the field holds no bet. */
export function readBet() {
  const { value, doubt } = readChips(betField.value);
  if (!Number.isNaN(value)) return value;
  betField.setAttribute("aria-invalid", "true");
  notify(doubt || _("Add a chip, or type a whole number such as 25."), "problem");
  return null;
}

function changed() {
  betField.removeAttribute("aria-invalid");
  showStake(typedSoFar());
  notify("");
}

/** @param {number} amount */
function setBet(amount) {
  betField.value = amount ? String(Math.min(amount, most) / CHIP) : "";
  changed();
  if (amount > most) notify(_("The most that you can bet is %(chips)s.", { chips: chips(most) }));
}

betField.addEventListener("input", changed);
betField.addEventListener("focus", () => betField.select());
find(".clear-bet").addEventListener("click", () => setBet(0));
for (const chip of findAll("button.chip")) {
  chip.addEventListener("click", () => setBet(typedSoFar() + Number(chip.dataset.chip) * CHIP));
}
