/** The next bet: the level's flat one, or one of its ramp's. */

import { clone, findAll } from "../../lib/dom.js";
import { keepDraft, readDraft } from "../../lib/drafts.js";

/** @import { Felt } from "../../components/felt/felt.js" */

/**
 * @param {HTMLElement} place
 * @param {Felt} felt
 */
export function setUpStake(place, felt) {
  const line = clone("level-bet");
  const choices = /** @type {HTMLInputElement[]} */ (findAll("input", line));
  const read = () => Number(line.dataset.stake ?? choices.find((choice) => choice.checked)?.value);
  const stakes = choices.length ? choices.map((choice) => Number(choice.value)) : [read()];
  let about = "";

  /** @param {boolean} open whether a bet is next */
  function show(open) {
    for (const choice of choices) choice.disabled = !open;
    if (open) felt.showBets([read()]);
  }

  /**
   * @param {string} turn names the try too. What was chosen at it before a reload is chosen again
   * @param {number} lastBet
   */
  function turnTo(turn, lastBet) {
    about = turn;
    const amount = readDraft("stake", about) ?? lastBet;
    for (const choice of choices) if (Number(choice.value) === amount) choice.checked = true;
  }

  place.replaceChildren(line);
  line.addEventListener("change", () => {
    keepDraft("stake", about, read());
    show(true);
  });
  return { read, show, turnTo, limits: { min_bet: Math.min(...stakes), max_bet: Math.max(...stakes) } };
}
