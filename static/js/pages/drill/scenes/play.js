/** Basic strategy and index plays: a hand against an upcard, and then its plays beside this one. */

import { rankOf } from "../../../components/card-face.js";
import { cardName } from "../../../components/card.js";
import { Hand } from "../../../components/hand.js";
import { LETTERS, spellTen } from "../../../components/strategy-chart/cells.js";
import { ACTION_NAMES } from "../../../lib/actions.js";
import { element, find, findAll } from "../../../lib/dom.js";
import { _, pgettext } from "../../../lib/language.js";
import { signed } from "../../../lib/numbers.js";
import { ruleTerms } from "../../../lib/rule-terms.js";
import { totalName } from "../../../lib/totals.js";
import { chosenText } from "../options.js";
import { figure, piece } from "../scene.js";

/** @import { CountRow } from "webapp/drills/index_reasons.py" */
/** @import { ChartRow, PosedPlay } from "webapp/drills/plays.py" */
/** @import { DrillSetup } from "webapp/drills/setup.py" */

/** @type {Record<string, string>} */
const INITIALS = { ...LETTERS, insure: pgettext("chart letter for insure", "I"), decline: pgettext("chart letter for no insurance", "N") };
/** @type {Record<string, string>} */
const STANDARDS = { basic: _("Basic strategy"), index: _("Index plays"), exact: _("This exact shoe") };

/** @param {HTMLElement} felt */
export function build(felt) {
  felt.append(
    piece("div.against", [piece("div.fan.upcard", [], { role: "group", "aria-label": _("Dealer") }), figure("", piece("b"))]),
    piece("div.held", [piece("div.fan", [], { role: "group", "aria-label": _("Your hand") })]),
    piece("table.strip", [piece("tbody", [piece("tr"), piece("tr")])]),
  );
}

/**
 * @param {DrillSetup} setup
 * @param {PosedPlay} [asked]
 */
export function adapt({ rules, options, cells, table }, asked) {
  const list = asked?.index_list;
  // The published list is the same at any depth.
  for (const depth of findAll(".drill-options .depth:not(:focus-within)")) depth.hidden = list?.is_published ?? false;
  const named = list ? [list.name] : [];
  if (table) return asked ? [STANDARDS[asked.standard], ...named, ...ruleTerms(asked.question.rules)] : [];
  const some = options.hands !== "all" && document.querySelector("[name=hands]") ? [chosenText("hands")] : [];
  return [...(cells ? [_("Chosen hands")] : some), ...named, ...ruleTerms(rules)];
}

/** @param {PosedPlay} asked */
export function show({ question, hand, values, count_is_running: isRunning }) {
  const { count } = question;
  const words = { cards: question.cards.map(cardName).join(", "), total: totalName(hand), up: cardName(question.up) };
  new Hand(find(".held")).show({ cards: question.cards, values }).showTotal(hand);
  new Hand(find(".upcard")).lay([question.up]);
  showUnseen(question.at_table?.unseen ?? []);
  const countName = isRunning ? _("Running count") : _("True count");
  find(".against .figure span").textContent = count === null ? _("Dealer shows") : countName;
  find(".against .figure b").className = count === null ? "given-upcard" : "given-count";
  if (count === null) {
    find(".given-upcard").textContent = rankOf(question.up).replace(/[JQK]/, "10");
    return _("%(cards)s: %(total)s. Dealer shows %(up)s.", words);
  }
  find(".given-count").textContent = signed(count);
  const counted = { ...words, count: signed(count) };
  if (isRunning) return _("%(cards)s: %(total)s. Dealer shows %(up)s. Running count %(count)s.", counted);
  return _("%(cards)s: %(total)s. Dealer shows %(up)s. True count %(count)s.", counted);
}

/**
 * @param {ChartRow | CountRow | null} working null where no index applies
 * @param {PosedPlay} asked
 */
export function reveal(working, { question }) {
  if (!working) return;
  if ("plays" in working) {
    showPlays("upcards", [..."23456789TA"].map((up) => [spellTen(up), working.plays[up], up === working.up]));
  } else {
    showPlays("counts", working.counts.map(([count, play]) => [signed(count), play, count === question.count]));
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
  const strip = find(".strip");
  strip.dataset.kind = kind;
  strip.classList.toggle("filled", columns.length > 0);
  findAll("tr", strip).forEach((row, at) => {
    row.replaceChildren(element("th", headings[at], { scope: "row" }), ...columns.map((column) => column[at]));
  });
}
