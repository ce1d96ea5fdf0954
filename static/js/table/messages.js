/** The lines of text on the felt. */

import { find, setText } from "../dom.js";
import { _ } from "../language.js";
import { chips, signedChips } from "../numbers.js";

/** @import { Link } from "../connection.js" */
/** @import { View } from "./types.js" */

/** @type {Record<Link, string>} */
const LINK_STATES = {
  online: "",
  offline: _("Connection lost. Your game is saved. Reconnecting…"),
  gone: _("This table is not on the server, or cookies are blocked. Reload the page."),
};

/**
 * @param {string} text
 * @param {"plain" | "problem" | "question" | "right"} [tone]
 */
export function notify(text, tone = "plain") {
  setText(find(".notice"), text);
  find(".notice").dataset.tone = tone;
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
  const { insurance } = view.seats[view.you];
  if (view.legal.includes("insure")) return _("Insurance pays 2 to 1 if the dealer has blackjack.");
  if (view.legal.includes("rebuy")) return _("Too few chips to bet.");
  if (insurance?.net === null) return _("Insured for %(chips)s", { chips: chips(insurance.stake) });
  if (insurance) return _("Insurance %(net)s", { net: signedChips(insurance.net) });
  return view.round || !view.legal.includes("bet") ? "" : _("Your bet is ready. Press Deal.");
}
