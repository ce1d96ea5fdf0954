/** A replay as a row of still pictures, one for each step. */

import { sceneAfter } from "../../components/felt/felt.js";

/** @import { Explanation } from "webapp/coach/explanations.py" */
/** @import { Step } from "webapp/engine/steps.py" */
/** @import { View } from "webapp/engine/view.py" */
/** @import { ReplayMove } from "webapp/history/seat_history.py" */

/**
 * @typedef {object} Frame
 * @property {View} view
 * @property {Step | null} step what leads here from the frame before
 * @property {Explanation} [explanation] on the decision that was taken here
 * @property {string | null} [standard] by which it was graded
 * @property {string | null} [indexList] the name of its list, under index plays
 */

/**
 * @param {ReplayMove[]} moves
 * @returns {Frame[]} from the empty felt with its bets to the end of the round
 */
export function framesOf(moves) {
  /** @type {Frame[]} */
  const frames = [];
  for (const { view: before, steps, explanation, standard, index_list: indexList } of moves) {
    const last = frames.at(-1);
    // A decision shares the frame of the card that led to it.
    if (explanation && last && !last.explanation) Object.assign(last, { view: before, explanation, standard, indexList });
    else if (explanation) frames.push({ view: before, step: null, explanation, standard, indexList });
    let view = before;
    for (const step of steps) frames.push({ view: (view = after(view, step)), step });
  }
  return frames.slice(frames.findIndex(({ step }) => step?.kind === "clear"));
}

/** @type {(view: View, step: Step) => View} */
function after(view, step) {
  const { kind, seat, hand } = step;
  return { ...view, ...sceneAfter(view, step), turn: seat === null || hand === null || kind === "result" ? null : { seat, hand } };
}
