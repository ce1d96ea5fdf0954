/** The coach's word on a decision: the verdict, the reason and the figures behind it. */

import { ACTION_NAMES, CHOICE_NAMES } from "../lib/actions.js";
import { find, findAll, setText } from "../lib/dom.js";
import { _, ngettext } from "../lib/language.js";
import { CHIP, chips, decimal, percent } from "../lib/numbers.js";
import { totalName } from "../lib/totals.js";
import { rankOf } from "./card-face.js";
import { showValues } from "./value-bars.js";

/** @import { BetExplanation } from "webapp/coach/betting.py" */
/** @import { Explanation } from "webapp/coach/explanations.py" */

/** @param {Explanation} explanation */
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

/** @param {BetExplanation} bet */
export function betVerdictText({ verdict, advised, chosen }) {
  const values = { advised: chips(advised), chosen: chips(chosen ?? 0) };
  if (!advised) {
    if (verdict === null) return _("The ramp sits this round out.");
    return verdict === "right" ? _("Sitting out was right.") : _("The ramp sat out, and you bet %(chosen)s.", values);
  }
  if (verdict === null) return _("The bet: %(advised)s.", values);
  return verdict === "right" ? _("A bet of %(chosen)s was right.", values) : _("The ramp bet %(advised)s, not %(chosen)s.", values);
}

/**
 * @param {HTMLElement} line
 * @param {BetExplanation | null} bet
 */
export function showBetVerdict(line, bet) {
  setText(line, bet ? betVerdictText(bet) : "");
  mark(line, bet);
}

/** @param {Explanation} explanation */
export function handText(explanation) {
  const hand = "split" in explanation.ev ? explanation.cards.map(rankOf).join(",") : totalName(explanation);
  const [up, { spot, spots }] = [rankOf(explanation.up), explanation];
  if (spots === 1) return _("%(hand)s against %(up)s", { hand, up });
  if (spot === null) return ngettext("Insurance for %(count)s spot", "Insurance for %(count)s spots", spots);
  return _("%(hand)s against %(up)s on spot %(spot)s", { hand, up, spot: spot + 1 });
}

/**
 * @param {HTMLElement} place
 * @param {Explanation | null} explanation
 * @param {boolean} onTheFelt its round is the one on show
 */
export function showAdvice(place, explanation, onTheFelt) {
  place.hidden = !explanation;
  if (!explanation) return;
  const bet = { bet: chips(explanation.bet) };
  const hand = { hand: handText(explanation) };
  const isOneHand = explanation.spots === 1 || explanation.spot !== null;
  const had = isOneHand ? _("You had %(hand)s", hand) : hand.hand;
  const past = onTheFelt ? had : _("Earlier: %(hand)s", hand);
  setText(find("h2", place), explanation.chosen ? past : hand.hand);
  place.classList.toggle("past", !onTheFelt);
  showVerdict(find(".verdict", place), explanation);
  setText(find(".disagreement", place), explanation.disagreement ?? "");
  setText(find(".reason", place), explanation.reasons.join(" "));
  find(".values caption", place).textContent = explanation.from_full_shoe
    ? _("Average on a bet of %(bet)s, full shoe", bet)
    : _("Average on a bet of %(bet)s, this shoe", bet);
  showValues(find(".values tbody", place), explanation.ev, explanation.bet, explanation.chosen);
  showChances(place, explanation);
}

/**
 * @param {HTMLElement} line
 * @param {Explanation | null} explanation
 * @param {string} [lead]
 */
export function showVerdict(line, explanation, lead = "") {
  setText(line, explanation ? lead + verdictText(explanation) : "");
  mark(line, explanation);
}

/**
 * @param {HTMLElement} line
 * @param {Explanation | BetExplanation | null} explanation
 */
function mark(line, explanation) {
  if (explanation) line.dataset.verdict = explanation.verdict ?? "advice";
  else delete line.dataset.verdict;
}

/** @type {(place: HTMLElement, explanation: Explanation) => void} */
function showChances(place, { bust_chance: bustChance, dealer }) {
  find(".chances", place).hidden = !dealer;
  if (!dealer) return;
  setText(find(".bust-chance b", place), percent(bustChance ?? 0));
  const tallest = Math.max(...Object.values(dealer));
  for (const cell of findAll("[data-ending]", place)) {
    const chance = dealer[/** @type {keyof typeof dealer} */ (cell.dataset.ending)];
    cell.hidden = cell.dataset.ending === "blackjack" && !chance;
    cell.style.setProperty("--length", String(chance / tallest));
    if (cell.matches("td")) cell.textContent = percent(chance);
  }
}
