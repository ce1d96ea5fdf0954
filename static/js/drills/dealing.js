/** Turns a run of cards for the running count: at a set pace, at the learner's own, or against the clock. */

import { find, setText } from "../dom.js";
import { _ } from "../language.js";
import { decimal } from "../numbers.js";
import { offerToGo } from "./controls.js";
import { showHands } from "./scenes/count.js";

/** @import { CountQuestion } from "./scenes/count.js" */

/** @type {Record<string, number | undefined>} */
const MS_A_CARD = { slow: 2000, steady: 1200, quick: 700, fast: 400 };

let timer = 0;
/** @type {(() => void) | null} */
let pause = null;
/** @type {number | null} */
let seconds = null;

/** How long the last run took, if it was a countdown. */
export const countdownSeconds = () => seconds;

export const pauseRun = () => pause?.();

export function stopRun() {
  clearTimeout(timer);
  pause = null;
}

/**
 * @param {CountQuestion} question
 * @param {string} pace
 * @param {(hint: string) => void} done
 */
export function dealRun({ showings, held_back: timed }, pace, done) {
  const msACard = timed ? undefined : MS_A_CARD[pace];
  let [shown, began] = [0, 0];
  seconds = null;

  function turn() {
    began ||= performance.now();
    if (shown === showings.length) return finish();
    showHands(showings[shown++]);
    setText(find(".so-far"), _("%(shown)s of %(all)s", { shown, all: showings.length }));
    if (msACard) run(msACard);
    else offerToGo(shown === showings.length ? _("Finish") : _("Deal"), turn);
  }

  /** @param {number} ms for each card on show */
  function run(ms) {
    timer = setTimeout(turn, ms * showings[shown - 1].flat().length);
    pause = () => {
      stopRun();
      offerToGo(_("Resume"), () => run(ms));
    };
    offerToGo(_("Pause"), pause);
  }

  function finish() {
    showHands([]);
    if (timed) seconds = (performance.now() - began) / 1000;
    find(".so-far").textContent = seconds ? _("Your time: %(seconds)s s", { seconds: decimal(seconds, 1) }) : "";
    done(timed ? _("The clock has stopped. The time counts if the count is right.") : _("Give the count after the last card."));
  }

  offerToGo(_("Start"), turn);
}

document.addEventListener("visibilitychange", () => document.hidden && pauseRun());
