/** The list of rounds. The address holds its place, so Back from a replay returns to it. */

import { ask } from "../../components/history-requests.js";
import { clone, find, setText, showLine } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { chips, countText, decimal, signedChips, trueCountText } from "../../lib/numbers.js";
import { totalName } from "../../lib/totals.js";
import { readNumber } from "../../lib/typed-numbers.js";

/** @import { Holding, Round } from "webapp/history/rounds.py" */
/** @import { Page } from "webapp/history/seat_history.py" */
/** @import { HistoryPage } from "../../components/history-requests.js" */
const DIRECTIONS = /** @type {const} */ (["newer", "older"]);

/**
 * @param {HTMLElement} place
 * @param {HistoryPage} page
 */
export function setUpRounds(place, { tableId, roundLink, attempt }) {
  const query = new URLSearchParams(location.search);
  const [onlyMistakes, jump] = ["[name=mistakes]", "#jump"].map((field) => /** @type {HTMLInputElement} */ (find(field, place)));

  let before = /^[1-9]\d{0,11}$/.test(query.get("before") ?? "") ? Number(query.get("before")) : null;
  let lastRound = 0;
  let latest = 0;
  /** @type {Page | null} */
  let shown = null;

  /** @param {number} last the number of the last finished round */
  function showRounds(last) {
    lastRound = last;
    // While the history catches up, a list that is in use stays as it is.
    return place.contains(document.activeElement) && shown ? undefined : attempt(load);
  }

  async function load() {
    const [question, mistakes] = [++latest, onlyMistakes.checked];
    /** @type {Page} */
    const page = await ask(`${tableId}/rounds`, { before, mistakes });
    if (question !== latest) return;
    shown = page;
    history.replaceState(null, "", link(location.pathname, { before: page.newer && before, mistakes: mistakes || null }) + location.hash);
    find(".rows", place).replaceChildren(...page.rounds.map((round) => row(round, mistakes)));
    for (const name of DIRECTIONS) find(`[name=${name}]`, place).setAttribute("aria-disabled", String(!page[name]));
    const [to, from] = [page.rounds.at(0), page.rounds.at(-1)].map((round) => decimal(round?.number ?? 0, 0));
    const none = mistakes ? _("No rounds with a mistake.") : _("No rounds before this.");
    setText(find(".pager p", place), page.rounds.length ? _("Rounds %(from)s to %(to)s", { from, to }) : none);
  }

  /**
   * @param {Round} round
   * @param {boolean} mistakes
   */
  function row(round, mistakes) {
    const made = clone("round");
    const spots = round.spots.map((_spot, spot) => spotText(round, spot));
    const insured = round.insurance ? [_("Insured for %(chips)s", { chips: chips(round.insurance) })] : [];
    const dealer = round.dealer.bust || round.dealer.blackjack ? totalName(round.dealer) : round.dealer.total;
    find("a", made).setAttribute("href", roundLink(round.number, mistakes));
    find(".number", made).textContent = decimal(round.number, 0);
    find(".held", made).textContent = [...spots, _("Dealer: %(dealer)s", { dealer })].join(spots.length > 1 ? "\n" : " · ");
    find(".terms", made).textContent = [termsOf(round), ...insured].join(" · ");
    showGrade(find(".grade", made), round);
    find(".net", made).textContent = signedChips(round.net);
    return made;
  }

  /** @param {number | null} number the page holds the rounds before it, or else the newest */
  function turnTo(number) {
    before = number;
    attempt(load);
  }

  onlyMistakes.checked = query.has("mistakes");
  onlyMistakes.addEventListener("change", () => turnTo(null));
  for (const name of DIRECTIONS) {
    find(`[name=${name}]`, place).addEventListener("click", () => shown?.[name] && turnTo(shown[name]));
  }

  find(".jump", place).addEventListener("submit", () => {
    const { value: number, doubt } = readNumber(jump.value.replace("#", ""));
    const exists = Number.isInteger(number) && number >= 1 && number <= lastRound;
    jump.setAttribute("aria-invalid", String(!exists));
    const problem = doubt || _("Type a number from 1 to %(last)s.", { last: decimal(lastRound, 0) });
    showLine(find("#jump-problem", place), exists ? "" : problem);
    if (exists) location.assign(roundLink(number, onlyMistakes.checked));
  });

  return showRounds;
}

/** @type {(round: Round, spot: number) => string} */
function spotText(round, spot) {
  const held = round.hands.filter((hand) => hand.spot === spot);
  const totals = held.map(handName).join(", ");
  if (round.spots.length === 1) return held.length > 1 ? _("Split: %(hands)s", { hands: totals }) : totals;
  const values = { spot: spot + 1, hands: totals, net: signedChips(round.spots[spot].net) };
  return held.length > 1 ? _("Spot %(spot)s, split: %(hands)s → %(net)s", values) : _("Spot %(spot)s: %(hands)s → %(net)s", values);
}

/** @param {Holding} held */
function handName(held) {
  const hand = totalName(held);
  if (held.outcome === "surrender") return _("%(hand)s (surrendered)", { hand });
  return held.doubled ? _("%(hand)s (doubled)", { hand }) : hand;
}

/** @param {Round} round */
function termsOf({ spots, running_count: running, true_count: trueCount }) {
  const bet = spots.map((spot) => chips(spot.bet)).join(" + ");
  if (running === null) return _("Bet %(bet)s, count hidden", { bet });
  if (trueCount === null) return _("Bet %(bet)s, running count %(count)s", { bet, count: countText(running) });
  return _("Bet %(bet)s, true count %(count)s", { bet, count: trueCountText(trueCount) });
}

/**
 * @param {HTMLElement} line
 * @param {Round} round
 */
function showGrade(line, { marks, bet, ramp_bet: rampBet, ungraded }) {
  const count = marks.filter((mark) => mark.verdict === "mistake").length + Number(rampBet !== null && rampBet !== bet);
  if (!count && ungraded) line.textContent = _("Not graded yet");
  if (!count && (ungraded || !marks.length)) return;
  line.dataset.verdict = count ? "mistake" : "right";
  line.textContent = count ? ngettext("%(count)s mistake", "%(count)s mistakes", count) : _("No mistake");
}
