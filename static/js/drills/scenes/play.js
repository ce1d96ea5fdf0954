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
/**
 * @typedef {{rules: Setup["rules"], cards: string[], up: string, true_count: number | null,
 *   at_table: {unseen: number[] | null} | null}} PlayQuestion
 */
/** @typedef {{question: PlayQuestion, hand: Total, values: number[], standard: string}} AskedPlay */
/** @typedef {{plays: Record<string, string>, up: string}} ChartRow */
/** @typedef {{index: number, above: string, below: string}} Threshold */

/** @type {Record<string, string>} */
const INITIALS = { ...LETTERS, insure: pgettext("chart letter for insure", "I"), decline: pgettext("chart letter for no insurance", "N") };
/** @type {Record<string, string>} */
const STANDARDS = { basic: _("Basic strategy"), index: _("Index plays"), exact: _("This exact shoe") };
const AROUND_INDEX = [-3, -2, -1, 0, 1, 2];

/** @type {number | null} */
let trueCount = null;

/**
 * @param {Setup} setup
 * @param {Partial<AskedPlay>} asked
 */
export function suit({ rules, options, cells, table }, { question, standard = "basic" }) {
  if (table) return question ? [STANDARDS[standard], ...ruleTerms(question.rules)] : [];
  const some = options.hands !== "all" && document.querySelector("[name=hands]") ? [chosenText("hands")] : [];
  return [...(cells ? [_("Chosen hands")] : some), ...ruleTerms(rules)];
}

/** @param {AskedPlay} asked */
export function show({ question, hand, values }) {
  trueCount = question.true_count;
  const words = { cards: showCards(question.cards), total: totalName(hand), up: cardName(question.up) };
  nameHand(hand, values);
  find(".upcard").replaceChildren(newCard(question.up));
  showUnseen(question.at_table?.unseen ?? []);
  find(".against .figure span").textContent = trueCount === null ? _("Dealer shows") : _("True count");
  find(".against .figure b").className = trueCount === null ? "given-upcard" : "given-count";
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
    showPlays("upcards", [..."23456789TA"].map((up) => [spellTen(up), working.plays[up], up === working.up]));
  } else {
    const { index, above, below } = working;
    showPlays("counts", AROUND_INDEX.map((by) => [signed(index + by), by < 0 ? below : above, index + by === trueCount]));
  }
}

/** @param {number[]} unseen how many cards of each value are left, from the ace up; none hides the strip */
function showUnseen(unseen) {
  const values = unseen.length ? [2, 3, 4, 5, 6, 7, 8, 9, 10, 1] : [];
  const columns = values.map((value) => [element("td", value === 1 ? "A" : String(value)), element("td", String(unseen[value - 1]))]);
  fillStrip("unseen", [_("Card"), pgettext("cards still in the shoe", "Left")], columns);
}

/**
 * @param {"upcards" | "counts"} kind
 * @param {[heading: string, play: string, asked: boolean][]} plays
 */
function showPlays(kind, plays) {
  const columns = plays.map(([heading, play, asked]) => {
    const cells = [element("td", heading), element("td", INITIALS[play], { ariaLabel: ACTION_NAMES[play] })];
    cells[1].dataset.play = play;
    for (const cell of cells) cell.classList.toggle("asked", asked);
    return cells;
  });
  fillStrip(kind, [kind === "counts" ? pgettext("noun", "Count") : _("Dealer"), pgettext("the move to make", "Play")], columns);
}

/** @type {(kind: string, headings: string[], columns: HTMLElement[][]) => void} */
function fillStrip(kind, headings, columns) {
  find(".strip").dataset.kind = kind;
  find(".strip").classList.toggle("filled", columns.length > 0);
  findAll(".strip tr").forEach((row, at) => {
    row.replaceChildren(element("th", headings[at], { scope: "row" }), ...columns.map((column) => column[at]));
  });
}
