/** The Shoe tab, which keeps step with the cards. */

import { showCardsLeft } from "../../components/cards-left.js";
import { find, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { Scene } from "../../components/felt/felt.js" */

/** @param {Scene} scene */
export function showShoeTab({ cards_left: left, count }) {
  const place = find("#shoe .cards-left");
  place.hidden = !left;
  if (left) showCardsLeft(place, left);
  else place.replaceChildren();
  const why = count
    ? _("The shoe was refilled while the hole card lay face down. The cards come back when it is turned over.")
    : _("The count is hidden, and these cards would give it away. Show the count to see them.");
  showLine(find("#shoe .withheld"), left ? "" : why);
}
