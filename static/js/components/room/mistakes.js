/** A mistake in Duplicate, in words. */

import { CHOICE_NAMES } from "../../lib/actions.js";
import { _ } from "../../lib/language.js";
import { CHIP, decimal } from "../../lib/numbers.js";
import { rankOf } from "../card-face.js";

/** @import { Mistake } from "webapp/classroom/room/events.py" */

/** @param {Mistake} mistake */
export function mistakeText({ cards, up, chosen, advised, cost }) {
  return _("%(hand)s against %(up)s: %(advised)s was better than %(chosen)s, by %(cost)s chips.", {
    hand: cards.map(rankOf).join(","),
    up: rankOf(up),
    advised: CHOICE_NAMES[advised],
    chosen: CHOICE_NAMES[chosen],
    cost: decimal(cost / CHIP, 2),
  });
}
