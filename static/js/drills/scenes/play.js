/** Basic strategy and index plays: a hand against an upcard, and then its plays beside this one. */

import { ACTION_NAMES } from "../../actions.js";
import { totalName } from "../../badge.js";
import { rankOf } from "../../card-face.js";
import { cardName, newCard } from "../../card.js";
import { element, find, findAll } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { signed } from "../../numbers.js";
import { ruleTerms } from "../../rule-terms.js";
import { LETTERS, spellTen } from "../../strategy/cells.js";
import { chosenText } from "../options.js";
import { nameHand, showCards } from "./hand.js";

/** @import { Total } from "../../badge.js" */
/** @import { Setup } from "../types.js" */
/** @typedef {{cards: string[], up: string, true_count: number | null}} PlayQuestion */
/** @typedef {{plays: Record<string, string>, up: string}} ChartRow */
/** @typedef {{index: number, above: string, below: string}} Threshold */

/** @type {Record<string, string>} */
const INITIALS = { ...LETTERS, insure: pgettext("chart letter for insure", "I"), decline: pgettext("chart letter for no insurance", "N") };
const AROUND_INDEX = [-3, -2, -1, 0, 1, 2];

/** @type {number | null} */
let trueCount = null;

/** @param {Setup} setup */
export function suit({ rules, options, cells }) {
  const some = options.hands !== "all" && document.querySelector("[name=hands]") ? [chosenText("hands")] : [];
  return [...(cells ? [_("Chosen hands")] : some), ...ruleTerms(rules)];
}

/** @param {{question: PlayQuestion, hand: Total, values: number[]}} asked */
export function show({ question, hand, values }) {
  trueCount = question.true_count;
  const words = { cards: showCards(question.cards), total: totalName(hand), up: cardName(question.up) };
  nameHand(hand, values);
  find(".upcard").replaceChildren(newCard(question.up));
  showStrip([]);
  if (trueCount === null) {
    find(".given-upcard").textContent = rankOf(question.up).replace(/[JQK]/, "10");
    return _("%(cards)s: %(total)s. Dealer shows %(up)s.", words);
  }
  find(".given-count").textContent = signed(trueCount);
  return _("%(cards)s: %(total)s. Dealer shows %(up)s. True count %(count)s.", { ...words, count: signed(trueCount) });
}

/** @param {ChartRow | Threshold | null} working null where no index applies */
export function reveal(working) {
  if (!working) return;
  if ("plays" in working) {
    showStrip([..."23456789TA"].map((up) => [spellTen(up), working.plays[up], up === working.up]));
  } else {
    const { index, above, below } = working;
    showStrip(AROUND_INDEX.map((by) => [signed(index + by), by < 0 ? below : above, index + by === trueCount]));
  }
}

/** @param {[heading: string, play: string, asked: boolean][]} columns */
function showStrip(columns) {
  const [headings, plays] = findAll(".strip tr");
  find(".strip").classList.toggle("filled", columns.length > 0);
  for (const cell of findAll(".strip td")) cell.remove();
  for (const [heading, play, asked] of columns) {
    headings.appendChild(element("td", heading)).classList.toggle("asked", asked);
    const cell = plays.appendChild(element("td", INITIALS[play]));
    cell.dataset.play = play;
    cell.setAttribute("aria-label", ACTION_NAMES[play]);
    cell.classList.toggle("asked", asked);
  }
}
