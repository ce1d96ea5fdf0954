/** The bet that the next deal will place. It is built from chips or typed, and the server judges it. */

import { find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, chips } from "../../lib/numbers.js";
import { readChips } from "../../lib/typed-numbers.js";
import { notify } from "./notice.js";

/** @import { View } from "webapp/engine/view.py" */
/** @import { Felt } from "../felt/felt.js" */

const FIRST_BET = 10 * CHIP;

/**
 * @param {HTMLElement} place
 * @param {Felt} felt
 */
export function setUpBet(place, felt) {
  const field = /** @type {HTMLInputElement} */ (find("[name=bet]", place));

  const typedSoFar = () => readChips(field.value).value || 0;

  let most = 0;
  let readyFor = "";

  /**
   * @param {View | null} view
   * @param {boolean} open whether the bet may be changed now
   */
  function show(view, open) {
    for (const control of /** @type {HTMLButtonElement[]} */ (findAll("button, input", place))) {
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
      field.value = String((view.phase === "betting" && !seat.next_bet ? Math.max(least, Math.min(wanted, most)) : wanted) / CHIP);
      field.removeAttribute("aria-invalid");
    }
    readyFor = occasion;
    if (open) felt.showBets([typedSoFar()]);
  }

  /** In hundredths. Null, after saying why, if the field holds no bet. */
  function read() {
    const { value, doubt } = readChips(field.value);
    if (!Number.isNaN(value)) return value;
    field.setAttribute("aria-invalid", "true");
    notify(doubt || _("Add a chip, or type a whole number such as 25."), "problem");
    return null;
  }

  function changed() {
    field.removeAttribute("aria-invalid");
    felt.showBets([typedSoFar()]);
    notify("");
  }

  /** @param {number} amount */
  function setBet(amount) {
    field.value = amount ? String(Math.min(amount, most) / CHIP) : "";
    changed();
    if (amount > most) notify(_("The most that you can bet is %(chips)s.", { chips: chips(most) }));
  }

  field.addEventListener("input", changed);
  field.addEventListener("focus", () => field.select());
  find(".clear-bet", place).addEventListener("click", () => setBet(0));
  for (const chip of findAll("button.chip", place)) {
    chip.addEventListener("click", () => setBet(typedSoFar() + Number(chip.dataset.chip) * CHIP));
  }

  return { field, show, read };
}
