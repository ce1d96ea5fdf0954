/** The next bet: the level's flat one, or one of its ramp's. */

import { clone, findAll } from "../../lib/dom.js";

/** @import { Felt } from "../../components/felt/felt.js" */

/**
 * @param {HTMLElement} place
 * @param {Felt} felt
 */
export function setUpStake(place, felt) {
  const line = clone("level-bet");
  const choices = /** @type {HTMLInputElement[]} */ (findAll("input", line));
  const read = () => Number(line.dataset.stake ?? choices.find((choice) => choice.checked)?.value);

  /** @param {boolean} open whether a bet is next */
  function show(open) {
    for (const choice of choices) choice.disabled = !open;
    if (open) felt.showBets([read()]);
  }

  /** @param {number} amount */
  function choose(amount) {
    for (const choice of choices) if (Number(choice.value) === amount) choice.checked = true;
  }

  place.replaceChildren(line);
  line.addEventListener("change", () => show(true));
  return { read, show, choose };
}
