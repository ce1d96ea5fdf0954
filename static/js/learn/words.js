/** The teacher's side of a step: its title, its question and what is said about the answer. */

import { clone, element, find, handOverFocus, setText } from "../dom.js";

/** @import { Reply } from "./types.js" */

/** @param {Reply} reply */
export function showWords({ title, can_repeat, screen: { prompt, feedback, done } }) {
  setText(find("#step-title"), title);
  setText(find(".prompt"), prompt ?? "");
  find(".repeat").hidden = !(can_repeat && done);
  const lines = (feedback?.lines ?? []).map((line) => element("p", line));
  if (feedback?.verdict) lines[0].dataset.verdict = feedback.verdict;
  if (feedback?.misconception) {
    const myth = clone("misconception");
    find("q", myth).textContent = feedback.misconception.name;
    lines.push(myth);
  }
  find(".feedback").replaceChildren(...lines);
}

/**
 * @param {string} text empty once all is well
 * @param {boolean} [canRetry]
 */
export function showProblem(text, canRetry = false) {
  if (!canRetry) handOverFocus(find(".retry"), find("#step-title"));
  find(".words .problem").hidden = !text;
  find(".words [role=alert]").textContent = text;
  find(".retry").hidden = !canRetry;
}
