/** How index plays are named and told. */

import { handName } from "../../components/strategy-chart/cells.js";
import { ACTION_NAMES } from "../../lib/actions.js";
import { _ } from "../../lib/language.js";
import { signed } from "../../lib/numbers.js";

/** @import { Mark } from "webapp/odds/index_marks.py" */
/** @import { IndexLine } from "webapp/odds/queries.py" */

export const INSURANCE = "insurance";

/** @type {(play: IndexLine) => string} */
export const playTitle = (play) => (play.hand === INSURANCE ? _("Any hand against A") : handName(play));

/**
 * @param {IndexLine} play
 * @param {Mark[]} marks tell whether a better play comes first
 * @param {number} place in the list
 */
export function tellPlay({ hand, action, otherwise, index }, marks, place) {
  const parts = { action: ACTION_NAMES[action], otherwise: ACTION_NAMES[otherwise], index: signed(index) };
  const unless = marks.find((mark) => mark.play === place && mark.hand === hand)?.unless;
  return onlyWithout(unless, _("%(action)s at %(index)s or higher. Below that: %(otherwise)s.", parts));
}

/** @param {Pick<Mark, "index" | "is_below" | "unless"> & {action: string}} mark */
export function tellMark({ action, index, is_below: isBelow, unless }) {
  const parts = { action: ACTION_NAMES[action], index: signed(index) };
  return onlyWithout(unless, isBelow ? _("%(action)s below %(index)s.", parts) : _("%(action)s at %(index)s or higher.", parts));
}

/** @type {(barred: string | null | undefined, play: string) => string} */
const onlyWithout = (barred, play) =>
  barred ? _("Where %(barred)s is not allowed: %(play)s", { barred: ACTION_NAMES[barred], play }) : play;
