/** Each card and result in words, for a screen reader. */

import { _, ngettext, pgettext } from "../../lib/language.js";
import { chips } from "../../lib/numbers.js";
import { totalName } from "../../lib/totals.js";
import { cardName } from "../card.js";
import { resultText } from "./results.js";

/** @import { Step } from "webapp/engine/steps.py" */
/** @import { DealerView, HandView, View } from "webapp/engine/view.py" */
/** @import { Scene } from "./felt.js" */

/** Animals, so that no bot is taken for a person. */
const BOT_NAMES = [
  pgettext("a bot's name", "Fox"),
  pgettext("a bot's name", "Owl"),
  pgettext("a bot's name", "Hare"),
  pgettext("a bot's name", "Lynx"),
  pgettext("a bot's name", "Wren"),
  pgettext("a bot's name", "Otter"),
];

/** @type {(scene: Scene, index: number, names: (string | null)[]) => string} */
export const seatName = ({ seats }, index, names) =>
  seats[index].bot
    ? BOT_NAMES[seats.slice(0, index).filter((seat) => seat.bot).length]
    : (names[index] ?? _("Seat %(number)s", { number: index + 1 }));

/**
 * @param {Step} step
 * @param {Scene} scene after the step
 * @param {(string | null)[]} names of the seats
 */
export function describe(step, scene, names) {
  const { seats, you, dealer } = scene;
  const index = step.seat ?? you;
  const seat = seats[index];
  const hand = step.hand === null ? null : seat.hands[step.hand];
  const own = seat.hands.length > 1 ? _("Hand %(number)s", { number: (step.hand ?? 0) + 1 }) : _("You");
  const who = index === you ? own : seatName(scene, index, names);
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
 * @param {HandView} hand
 */
function result(who, hand) {
  const values = { who: who ?? _("You"), chips: chips(Math.abs(hand.net ?? 0)) };
  if (!hand.net) return `${values.who}: ${resultText(hand)}.`;
  if (hand.net > 0) return who ? _("%(who)s wins %(chips)s.", values) : _("You win %(chips)s.", values);
  return who ? _("%(who)s loses %(chips)s.", values) : _("You lose %(chips)s.", values);
}

/**
 * @param {string} who
 * @param {DealerView | HandView} holding
 */
function lastCard(who, holding) {
  const card = holding.cards.at(-1) ?? null;
  return `${who}: ${cardName(card)}.${card && holding.cards.length > 1 ? ` ${totalName(holding)}.` : ""}`;
}

/**
 * @param {"shuffle" | "refill"} kind
 * @param {Scene} previous
 */
export function shuffleNews(kind, { dealer, shoe }) {
  if (kind === "refill") return _("The shoe ran out, so the used cards are shuffled. The count starts again.");
  if (!dealer.cards.length || shoe.cut === shoe.size) return _("A new shoe is shuffled. The count starts again.");
  return _("Past the cut card: the shoe is shuffled. The count starts again.");
}
