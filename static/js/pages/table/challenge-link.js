/** When a player has played a shoe to its end, the felt names the challenge: once a visit, until the next deal. */

import { clone, find } from "../../lib/dom.js";

/** @import { State } from "webapp/live/messages.py" */

/** @returns {(before: State | null, state: State) => void} */
export function setUpChallengeLink() {
  const link = clone("challenge-link");
  let named = false;

  return (before, { seq, view, steps, company }) => {
    if (!before || seq === before.seq) return;
    link.remove();
    const hasPlayed = before.view.phase !== "betting" || view.round > before.view.round;
    if (named || company || !hasPlayed || view.phase !== "betting" || !steps.some(({ kind }) => kind === "shuffle")) return;
    named = true;
    find(".messages .terms").before(link);
  };
}
