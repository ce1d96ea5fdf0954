/** Decks left: the discard tray to scale, beside one deck. Its ruler appears with the answer. */

import { element, find } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/language.js";
import { decksText, percent } from "../../../lib/numbers.js";
import { piece } from "../scene.js";

/** @import { TrayWorking } from "webapp/drills/kinds/decks_left.py" */
/** @import { DecksLeft } from "webapp/questions/kinds/decks_left.py" */

/** @param {HTMLElement} felt */
export function build(felt) {
  const holder = piece("div.holder", [piece("div.stack"), piece("ol.ruler", [], { "aria-hidden": "true" })], { role: "img" });
  const oneDeck = piece("figure.one-deck", [piece("div.stack"), piece("figcaption", [_("1 deck")])]);
  felt.append(piece("figure.discards", [holder, piece("figcaption")]), oneDeck);
}

/** @param {{question: DecksLeft}} asked */
export function show({ question: { decks, filled } }) {
  const felt = find(".scene");
  felt.style.setProperty("--decks", String(decks));
  felt.style.setProperty("--filled", String(filled));
  find(".discards figcaption").textContent = ngettext("Tray, %(count)s deck tall", "Tray, %(count)s decks tall", decks);
  find(".ruler").replaceChildren(...Array.from({ length: decks }, (_mark, deck) => element("li", String(deck + 1))));
  const words = _("The discards fill %(share)s of the tray. Decks in the shoe: %(decks)s.", { share: percent(filled), decks });
  find(".holder").setAttribute("aria-label", words);
  return words;
}

/** @param {TrayWorking} working */
export function reveal({ played, left }) {
  find(".discards figcaption").textContent = _("Played %(played)s, left %(left)s", { played: decksText(played), left: decksText(left) });
}
