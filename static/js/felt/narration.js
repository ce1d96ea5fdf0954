/** Speaks each card and result through the live region. */

import { totalName } from "../badge.js";
import { cardName } from "../card.js";
import { element, find } from "../dom.js";
import { _, ngettext } from "../language.js";
import { resultText } from "./hands.js";
import { seatName } from "./others.js";

/** @import { Holding, Scene, Step } from "../table/types.js" */

const KEPT_LINES = 30;
const log = find("#narration");

/** @param {string} line */
export function say(line) {
  if (!line) return;
  log.append(element("p", line));
  if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}

/**
 * @param {Step} step
 * @param {Scene} scene after the step
 */
export function describe(step, scene) {
  const { seats, you, dealer } = scene;
  const index = step.seat ?? you;
  const seat = seats[index];
  const hand = step.hand === null ? null : seat.hands[step.hand];
  const own = seat.hands.length > 1 ? _("Hand %(number)s", { number: (step.hand ?? 0) + 1 }) : _("You");
  const who = index === you ? own : seatName(scene, index);
  switch (step.kind) {
    case "card":
    case "hole":
      return hand ? lastCard(who, hand) : `${lastCard(_("Dealer"), dealer)} ${dealer.reasons.at(-1) ?? ""}`;
    case "peek":
      return dealer.reasons.join(" ");
    case "double":
    case "result":
      return hand ? `${who}: ${resultText(hand)}.` : "";
    case "split":
      if (index !== you) return _("%(who)s splits.", { who });
      return ngettext("You now have %(count)s hand.", "You now have %(count)s hands.", seat.hands.length);
    default:
      return "";
  }
}

/**
 * @param {string} who
 * @param {Holding} holding
 */
function lastCard(who, holding) {
  const card = holding.cards.at(-1) ?? null;
  return `${who}: ${cardName(card)}.${card && holding.cards.length > 1 ? ` ${totalName(holding)}.` : ""}`;
}
