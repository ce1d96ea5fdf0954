/** Turns a run of cards for the running count, at a set pace or at the learner's own. */

import { find, setText } from "../../lib/dom.js";
import { keepDraft, readDraft } from "../../lib/drafts.js";
import { _ } from "../../lib/language.js";

/** @import { OfferToGo } from "./go-button.js" */

/** @type {Record<string, number | undefined>} */
const MS_A_CARD = { slow: 2000, steady: 1200, quick: 700, fast: 400 };

/**
 * How many showings of a question this tab has turned, so that a reload neither repeats nor skips one.
 * @type {(id: string) => number}
 */
export const turnedOf = (id) => readDraft("run", id) ?? 0;

/**
 * @param {HTMLElement} scene
 * @param {(hands: string[][]) => void} showHands
 * @param {OfferToGo} offerToGo
 */
export function setUpDealing(scene, showHands, offerToGo) {
  let timer = 0;
  /** @type {(() => void) | null} */
  let pause = null;

  const pauseRun = () => pause?.();

  function stopRun() {
    clearTimeout(timer);
    pause = null;
  }

  /**
   * Takes the run up where it was left.
   * @param {{id: string, showings: string[][][], pace: string, timed: boolean}} run a timed one has been started
   * @param {() => void} done
   */
  function dealRun({ id, showings, pace, timed }, done) {
    const msACard = timed ? undefined : MS_A_CARD[pace];
    let shown = turnedOf(id);

    function turn() {
      keepDraft("run", id, ++shown);
      show(play);
    }

    /** @param {(ms: number) => void} paced what a set pace does next */
    function show(paced) {
      const isOver = shown > showings.length;
      showHands(isOver ? [] : showings[shown - 1]);
      setText(find(".so-far", scene), isOver ? "" : _("%(shown)s of %(all)s", { shown, all: showings.length }));
      if (isOver) done();
      else if (msACard) paced(msACard);
      else if (shown === showings.length) offerToGo(_("Finish"), turn);
      else offerToGo(_("Deal"), turn, timed ? "any" : "keys");
    }

    /** @param {number} ms for each card on show */
    function play(ms) {
      timer = setTimeout(turn, ms * showings[shown - 1].flat().length);
      pause = () => hold(ms);
      offerToGo(_("Pause"), pause);
    }

    /** @param {number} ms */
    function hold(ms) {
      stopRun();
      offerToGo(_("Resume"), () => play(ms));
    }

    if (shown) show(hold);
    else if (timed) turn();
    else offerToGo(_("Start"), turn, msACard ? "none" : "keys");
  }

  document.addEventListener("visibilitychange", () => document.hidden && pauseRun());

  return { dealRun, pauseRun, stopRun };
}
