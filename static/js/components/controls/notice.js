/** The lines of text on the felt. */

import { find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { chips, signedChips } from "../../lib/numbers.js";

/** @import { Link } from "../../lib/connection.js" */
/** @import { View } from "webapp/engine/view.py" */

/** @type {Record<Link, string>} */
const LINK_STATES = {
  online: "",
  offline: _("Connection lost. Your game is saved. Reconnecting…"),
  gone: _("This table is not on the server, or cookies are blocked. Reload the page."),
};

/**
 * @param {string} text
 * @param {"plain" | "aside" | "problem" | "question" | "right" | "welcome"} [tone] an aside gives way to the coach
 */
export function notify(text, tone = "plain") {
  setText(find(".notice"), text);
  find(".notice").dataset.tone = tone;
  document.querySelector(".newcomer")?.toggleAttribute("hidden", tone !== "welcome");
}

/** @param {Link} link */
export function showLink(link) {
  find(".room").dataset.link = link;
  setText(find(".link-state"), LINK_STATES[link]);
}

/**
 * What the player most needs to know about this position, if anything.
 * @param {View} view
 */
export function prompt(view) {
  const { insurance, hands, short_of_insurance: isShort } = view.seats[view.you];
  if (view.legal.includes("insure")) {
    return hands.length > 1
      ? _("Insure all your spots, or none? It pays 2 to 1 if the dealer has blackjack.")
      : _("Insure, or not? It pays 2 to 1 if the dealer has blackjack.");
  }
  if (view.legal.includes("rebuy")) return isShort ? _("Too few chips for insurance, or to bet again.") : _("Too few chips to bet.");
  if (isShort) return view.why_not.insure ?? "";
  if (insurance?.net === null) return _("Insured for %(chips)s", { chips: chips(insurance.stake) });
  return insurance ? _("Insurance %(net)s", { net: signedChips(insurance.net) }) : "";
}

/** @type {(view: View) => boolean} */
export const isFresh = (view) => !view.round && view.legal.includes("bet");
