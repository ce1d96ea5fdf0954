/** The coach's word on a decision: the verdict, the reason and the figures behind it. */

import { ACTION_NAMES, CHOICE_NAMES } from "./actions.js";
import { totalName } from "./badge.js";
import { rankOf } from "./card-face.js";
import { find, findAll, setText } from "./dom.js";
import { _ } from "./language.js";
import { CHIP, chips, decimal, percent } from "./numbers.js";
import { showValues } from "./value-bars.js";

/** @import { BetLesson, Lesson } from "./table/types.js" */

const place = find(".lesson");

/** @param {Lesson} lesson */
export function verdictText({ verdict, chosen, advised, cost, by_index: byIndex }) {
  const values = { chosen: CHOICE_NAMES[chosen ?? advised], advised: CHOICE_NAMES[advised] };
  switch (verdict) {
    case null:
      return _("The play: %(advised)s.", { advised: ACTION_NAMES[advised] });
    case "right":
      return _("%(chosen)s was right.", values);
    case "close":
      return _("%(chosen)s was fine: a near tie.", values);
    case "better":
      return _("%(chosen)s beat basic strategy here.", values);
    case "mistake":
      if (byIndex) return _("The index called for %(advised)s.", values);
      return _("%(advised)s was better, by %(cost)s chips.", { ...values, cost: decimal(cost / CHIP, 2) });
  }
}

/** @param {BetLesson} bet */
export function betVerdictText({ verdict, advised, chosen }) {
  const values = { advised: chips(advised), chosen: chips(chosen ?? 0) };
  if (verdict === null) return _("The bet: %(advised)s.", values);
  return verdict === "right" ? _("A bet of %(chosen)s was right.", values) : _("The ramp bet %(advised)s, not %(chosen)s.", values);
}

/**
 * @param {HTMLElement} line
 * @param {BetLesson | null} bet
 */
export function showBetVerdict(line, bet) {
  setText(line, bet ? betVerdictText(bet) : "");
  mark(line, bet);
}

/** @param {Lesson} lesson */
export function handText(lesson) {
  const hand = "split" in lesson.ev ? lesson.cards.map(rankOf).join(",") : totalName(lesson);
  return _("%(hand)s against %(up)s", { hand, up: rankOf(lesson.up) });
}

/**
 * @param {Lesson | null} lesson
 * @param {boolean} onTheFelt its round is the one on show
 */
export function showLesson(lesson, onTheFelt) {
  place.hidden = !lesson;
  if (!lesson) return;
  const bet = { bet: chips(lesson.bet) };
  const hand = { hand: handText(lesson) };
  const past = onTheFelt ? _("You had %(hand)s", hand) : _("Earlier: %(hand)s", hand);
  setText(find("h2", place), lesson.chosen ? past : hand.hand);
  place.classList.toggle("past", !onTheFelt);
  showVerdict(find(".verdict", place), lesson);
  setText(find(".disagreement", place), lesson.disagreement ?? "");
  setText(find(".reason", place), lesson.reasons.join(" "));
  find(".values caption", place).textContent = lesson.from_full_shoe
    ? _("Average on a bet of %(bet)s, full shoe", bet)
    : _("Average on a bet of %(bet)s, this shoe", bet);
  showValues(find(".values tbody", place), lesson.ev, lesson.bet, lesson.chosen);
  showChances(lesson);
}

/**
 * @param {HTMLElement} line
 * @param {Lesson | null} lesson
 * @param {string} [lead]
 */
export function showVerdict(line, lesson, lead = "") {
  setText(line, lesson ? lead + verdictText(lesson) : "");
  mark(line, lesson);
}

/**
 * @param {HTMLElement} line
 * @param {Lesson | BetLesson | null} lesson
 */
function mark(line, lesson) {
  if (lesson) line.dataset.verdict = lesson.verdict ?? "advice";
  else delete line.dataset.verdict;
}

/** @param {Lesson} lesson */
function showChances({ bust_chance: bustChance, dealer }) {
  find(".chances", place).hidden = !dealer;
  if (!dealer) return;
  setText(find(".bust-chance b", place), percent(bustChance ?? 0));
  const tallest = Math.max(...Object.values(dealer));
  for (const cell of findAll("[data-ending]", place)) {
    const chance = dealer[cell.dataset.ending ?? ""];
    cell.hidden = cell.dataset.ending === "blackjack" && !chance;
    cell.style.setProperty("--length", String(chance / tallest));
    if (cell.matches("td")) cell.textContent = percent(chance);
  }
}
