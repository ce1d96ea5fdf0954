/** True count: the division, and then where it falls between the whole numbers. */

import { element, find } from "../../dom.js";
import { _ } from "../../language.js";
import { countText, signed } from "../../numbers.js";
import { chosenText } from "../options.js";
import { decksText } from "./tray.js";

const TICKS = 5;

export const suit = () => ["system", "rounding"].map(chosenText);

/** @param {{question: {running: number, decks_left: number}}} asked */
export function show({ question }) {
  const words = { running: countText(question.running), decks: decksText(question.decks_left) };
  find(".running").textContent = words.running;
  find(".divisor").textContent = words.decks;
  find(".quotient").textContent = "?";
  return _("Running count %(running)s. Decks left: %(decks)s.", words);
}

/** @param {{exact: number, whole: number}} working */
export function reveal({ exact, whole }) {
  find(".quotient").textContent = signed(whole);
  const lowest = whole - (TICKS - 1) / 2;
  const ticks = Array.from({ length: TICKS }, (_tick, at) => element("li", signed(lowest + at)));
  find(".number-line ol").replaceChildren(...ticks);
  find(".exact").textContent = signed(exact, Number.isInteger(exact) ? 0 : 2);
  find(".exact").style.setProperty("--at", String((exact - lowest + 0.5) / TICKS));
}
