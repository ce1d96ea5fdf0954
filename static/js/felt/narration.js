/** Speaks each card and result through the live region. */

import { totalName } from "../badge.js";
import { cardName } from "../card.js";
import { element, find } from "../dom.js";
import { _, ngettext } from "../language.js";
import { chips } from "../numbers.js";
import { resultText } from "./hands.js";
import { seatName } from "./others.js";

/** @import { Hand, Holding, Scene, Step, View } from "../table/types.js" */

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
      return hand ? `${who}: ${resultText(hand)}.` : "";
    case "result":
      return hand ? result(index === you && seat.hands.length === 1 ? null : who, hand) : "";
    case "split":
      if (index !== you) return _("%(who)s splits.", { who });
      return ngettext("You now have %(count)s hand.", "You now have %(count)s hands.", seat.hands.length);
    default:
      return "";
  }
}

/**
 * What the eye takes in at a glance once the cards have stopped: the hand to play, or the chips after a round.
 * @param {View | undefined} before
 * @param {View} view
 */
export function describeChange(before, view) {
  const { seats, you, dealer, turn, phase, round } = view;
  const sameStage = before?.round === round && before.phase === phase;
  if (phase === "betting") return before && round && !sameStage ? _("Your chips: %(chips)s.", { chips: chips(seats[you].chips) }) : "";
  if (phase !== "playing" || turn?.seat !== you) return "";
  const sameHand = before?.turn?.seat === you && before.turn.hand === turn.hand;
  if (sameStage && sameHand && before.seats[you].hands.length === seats[you].hands.length) return "";
  const number = turn.hand + 1;
  const position = { number, total: totalName(seats[you].hands[number - 1]), card: cardName(dealer.cards[0]) };
  return seats[you].hands.length > 1
    ? _("Your turn, with hand %(number)s: %(total)s. The dealer shows: %(card)s.", position)
    : _("Your turn: %(total)s. The dealer shows: %(card)s.", position);
}

/**
 * The felt's "Lose −10" would be heard as a double negative.
 * @param {string | null} who null for the listener's only hand
 * @param {Hand} hand
 */
function result(who, hand) {
  const values = { who: who ?? _("You"), chips: chips(Math.abs(hand.net ?? 0)) };
  if (!hand.net) return `${values.who}: ${resultText(hand)}.`;
  if (hand.net > 0) return who ? _("%(who)s wins %(chips)s.", values) : _("You win %(chips)s.", values);
  return who ? _("%(who)s loses %(chips)s.", values) : _("You lose %(chips)s.", values);
}

/**
 * @param {string} who
 * @param {Holding} holding
 */
function lastCard(who, holding) {
  const card = holding.cards.at(-1) ?? null;
  return `${who}: ${cardName(card)}.${card && holding.cards.length > 1 ? ` ${totalName(holding)}.` : ""}`;
}
