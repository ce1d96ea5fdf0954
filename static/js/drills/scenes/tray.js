/** Decks left: the discard tray to scale, beside one deck. Its ruler appears with the answer. */

import { element, find } from "../../dom.js";
import { _, language, ngettext } from "../../language.js";
import { percent } from "../../numbers.js";

export const suit = () => [];

/** @param {{question: {decks: number, filled: number}}} asked */
export function show({ question: { decks, filled } }) {
  const scene = find(".scene");
  scene.style.setProperty("--decks", String(decks));
  scene.style.setProperty("--filled", String(filled));
  find(".discards figcaption").textContent =
    ngettext("Tray, %(count)s deck tall", "Tray, %(count)s decks tall", decks);
  find(".ruler").replaceChildren(...Array.from({ length: decks }, (_mark, deck) => element("li", String(deck + 1))));
  const words = _("The discards fill %(share)s of the tray. Decks in the shoe: %(decks)s.", { share: percent(filled), decks });
  find(".holder").setAttribute("aria-label", words);
  return words;
}

/** @param {{played: number, left: number}} working */
export function reveal({ played, left }) {
  const words = _("Played %(played)s, left %(left)s", { played: decksText(played), left: decksText(left) });
  find(".discards figcaption").textContent = words;
}

/** @type {(decks: number) => string} */
export const decksText = (decks) => decks.toLocaleString(language, { maximumFractionDigits: 2 });
