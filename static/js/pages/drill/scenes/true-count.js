/** True count: the division, and then where it falls between the whole numbers. */

import { element, find } from "../../../lib/dom.js";
import { _ } from "../../../lib/language.js";
import { countText, decksText, signed } from "../../../lib/numbers.js";
import { chosenText } from "../options.js";
import { figure, piece } from "../scene.js";

/** @import { Division } from "webapp/drills/kinds/true_count.py" */
/** @import { TrueCount } from "webapp/questions/kinds/true_count.py" */

const TICKS = 5;
const UNSPOKEN = { "aria-hidden": "true" };

/** @param {HTMLElement} felt */
export function build(felt) {
  felt.append(
    piece("div.division", [
      figure(_("Running count"), piece("b.running")),
      piece("b", ["÷"], UNSPOKEN),
      figure(_("Decks left"), piece("b.divisor")),
      piece("b", ["→"], UNSPOKEN),
      figure(_("True count"), piece("b.quotient")),
    ]),
    piece("div.number-line", [piece("b.exact"), piece("ol")], UNSPOKEN),
  );
}

export const adapt = () => ["system", "rounding"].map(chosenText);

/** @param {{question: TrueCount}} asked */
export function show({ question }) {
  const words = { running: countText(question.running), decks: decksText(question.decks_left) };
  find(".running").textContent = words.running;
  find(".divisor").textContent = words.decks;
  find(".quotient").textContent = "?";
  return _("Running count %(running)s. Decks left: %(decks)s.", words);
}

/** @param {Division} working */
export function reveal({ exact, whole }) {
  find(".quotient").textContent = signed(whole);
  const lowest = whole - (TICKS - 1) / 2;
  const ticks = Array.from({ length: TICKS }, (_tick, at) => element("li", signed(lowest + at)));
  find(".number-line ol").replaceChildren(...ticks);
  find(".exact").textContent = signed(exact, Number.isInteger(exact) ? 0 : 2);
  find(".exact").style.setProperty("--at", String((exact - lowest + 0.5) / TICKS));
}
