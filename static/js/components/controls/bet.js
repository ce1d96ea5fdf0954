/** The bets that the next deal will place, one a spot. They are built from chips or typed, and the server judges them. */

import { watcher } from "../../lib/changes.js";
import { find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, chips } from "../../lib/numbers.js";
import { takePress } from "../../lib/once.js";
import { readChips } from "../../lib/typed-numbers.js";
import { notify } from "./notice.js";

/** @import { View } from "webapp/engine/view.py" */
/** @import { Felt } from "../felt/felt.js" */
/**
 * @typedef {object} Bet
 * @property {string} text as the field would hold it
 * @property {boolean} [suggested] the player has not touched it in this round, so a chip starts a new stack
 */

const FIRST_BET = 10 * CHIP;

const amountOf = (/** @type {Bet} */ bet) => readChips(bet.text).value || 0;
const wholeChips = (/** @type {number} */ amount) => amount - (amount % CHIP);

/**
 * @param {HTMLElement} place
 * @param {Felt} felt
 */
export function setUpBet(place, felt) {
  const field = /** @type {HTMLInputElement} */ (find("[name=bet]", place));
  const isNewOccasion = watcher();

  /** @type {View | null} */
  let shown = null;
  /** @type {Bet[]} */
  let bets = [];
  /** @type {Bet[][]} for Undo */
  let earlier = [];
  /** @type {number | null} the one spot that a change goes to, or null for all */
  let chosen = null;
  /** The bet that lost the last chips is not suggested again. */
  let wentBroke = false;

  const isChosen = (/** @type {number} */ spot) => chosen === null || spot === chosen;

  /**
   * @param {View | null} view
   * @param {boolean} open whether the bet may be changed now
   * @param {number} [spots]
   * @param {number} [first] suggested until a bet has been placed
   */
  function show(view, open, spots = 1, first = FIRST_BET) {
    shown = view;
    field.disabled = !open;
    for (const button of findAll("button", place)) button.setAttribute("aria-disabled", String(!open));
    if (!view) return;
    const { chips: held, next_bet: placed } = view.seats[view.you];
    wentBroke ||= view.legal.includes("rebuy");
    // A bet that is being built survives a reconnection or a change of options.
    const isNew = isNewOccasion([view.round, view.phase, view.rules.min_bet, view.rules.max_bet, held, placed]);
    if (isNew || spots !== bets.length) {
      const built = isNew || bets.every((bet) => bet.suggested) ? [] : bets;
      bets = suggestedBets(view, spots, wentBroke, first).map((bet, spot) => built[spot] ?? built[0] ?? bet);
      [earlier, chosen] = [[], null];
      fillField();
    }
    if (open) showOnFelt();
  }

  function fillField() {
    const texts = new Set(bets.filter((bet, spot) => isChosen(spot)).map((bet) => bet.text));
    // The total of bets that differ is no value of the field's, since what is typed there goes on every spot.
    const text = texts.size === 1 ? [...texts][0] : "";
    if (field.value !== text) field.value = text;
    field.placeholder = texts.size === 1 ? "" : chips(bets.reduce((sum, bet) => sum + amountOf(bet), 0));
    place.classList.toggle("unequal", texts.size > 1);
    field.removeAttribute("aria-invalid");
  }

  const showOnFelt = () => felt.showBets(bets.map(amountOf), bets.length > 1 ? { chosen, choose } : undefined);

  /** @param {number} spot */
  function choose(spot) {
    if (field.disabled) return;
    takePress();
    chosen = spot === chosen ? null : spot;
    fillField();
    showOnFelt();
    notify(chosen === null ? _("Chips go on every spot.") : _("Chips go on spot %(number)s alone.", { number: spot + 1 }));
  }

  /** @param {Bet[]} changed */
  function setBets(changed) {
    bets = changed;
    fillField();
    showOnFelt();
    notify("");
  }

  /** @param {(bet: Bet) => string} textFor */
  function change(textFor) {
    const changed = bets.map((bet, spot) => (isChosen(spot) ? { text: textFor(bet) } : bet));
    if (changed.some((bet, spot) => bet.text !== bets[spot].text)) earlier.push(bets);
    setBets(changed);
  }

  /** @type {(view: View, chip: number) => void} */
  function addChip(view, chip) {
    const others = bets.filter((bet, spot) => !isChosen(spot));
    const spare = others.reduce((left, bet) => left - amountOf(bet), view.seats[view.you].chips);
    const most = Math.max(0, Math.min(view.rules.max_bet, wholeChips(spare / (bets.length - others.length))));
    const raised = (/** @type {Bet} */ bet) => (bet.suggested ? 0 : amountOf(bet)) + chip;
    const isTooMuch = bets.some((bet, spot) => isChosen(spot) && raised(bet) > most);
    change((bet) => String(Math.min(raised(bet), most) / CHIP));
    if (isTooMuch) notify(_("The most that you can bet is %(chips)s.", { chips: chips(most) }));
  }

  /** In hundredths, less any spot that was left empty. Null, after saying why, if there is no bet. */
  function read() {
    const readings = bets.filter((bet) => bet.text.trim()).map((bet) => readChips(bet.text));
    const bad = readings.find(({ value }) => Number.isNaN(value));
    if (readings.length && !bad) {
      wentBroke = false;
      return readings.map(({ value }) => value);
    }
    field.setAttribute("aria-invalid", "true");
    notify(bad?.doubt || _("Add a chip, or type a whole number such as 25."), "problem");
    return null;
  }

  /** @type {(button: HTMLElement, act: (view: View) => void) => void} */
  function onPress(button, act) {
    button.addEventListener("click", () => {
      if (shown && !field.disabled) act(shown);
      else if (shown?.why_not.bet) notify(shown.why_not.bet, "problem");
    });
  }

  const clear = () => change(() => "");
  field.addEventListener("input", () => change(() => field.value));
  field.addEventListener("focus", () => field.select());
  onPress(find(".clear-bet", place), clear);
  // With nothing to undo it takes back the suggested bet, since a phone has no room for Clear.
  onPress(find(".undo-bet", place), () => setBets(earlier.pop() ?? bets.map(() => ({ text: "" }))));
  for (const chip of findAll("button.chip", place)) onPress(chip, (view) => addChip(view, Number(chip.dataset.chip) * CHIP));

  return { field, show, read };
}

/**
 * The last bets again. Between rounds they are cut to the table's limits, and to what the chips can cover.
 * @type {(view: View, spots: number, afresh: boolean, first: number) => Bet[]}
 */
function suggestedBets({ seats, you, rules, legal }, spots, afresh, first) {
  const { last_bets: last, next_bets: placed, chips: held } = seats[you];
  const known = placed.length || afresh ? placed : last;
  let amounts = Array.from({ length: spots }, (nothing, spot) => known[spot] ?? known[0] ?? first);
  if (legal.includes("bet")) {
    amounts = amounts.map((amount) => Math.max(rules.min_bet, Math.min(amount, rules.max_bet)));
    const share = amounts.reduce((sum, amount) => sum + amount) > held ? wholeChips(held / spots) : held;
    amounts = amounts.map((amount) => Math.min(amount, share));
  }
  return amounts.map((amount) => ({ text: String(amount / CHIP), suggested: true }));
}
