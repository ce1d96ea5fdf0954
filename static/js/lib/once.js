/** Makes a double click, a double Enter or a held key act once. */

import { wait } from "./dom.js";

/** A second press this soon was not aimed at what the first one brought up. */
export const SETTLE_MS = 400;
/** Where cards are played, a practised hand presses the same key twice sooner than that. */
export const QUICK_KEY_MS = 250;

/** The latest click or key: whether it set something off, and whether that has had time to settle. */
let latest = { press: "", acted: false, settled: false };

/**
 * Controls that follow one another, such as Check and Continue, share one guard.
 * @param {(busy: boolean) => void} [showBusy] marks them aria-disabled for as long as presses are ignored
 * @param {number} [afterKey] the pause that follows a key. A click is always followed by SETTLE_MS.
 * @returns {(act: () => unknown) => Promise<void>} runs `act`, unless the last one is running or has only just
 *   finished. One that gives false did nothing worth guarding, and may be followed at once.
 */
export function pressGuard(showBusy = () => {}, afterKey = SETTLE_MS) {
  let busy = false;
  return async (act) => {
    if (busy) return;
    const cause = takePress();
    showBusy((busy = true));
    try {
      if ((await act()) === false) cause.acted = false;
      else await wait(cause.press === "click" ? SETTLE_MS : afterKey);
    } finally {
      showBusy((busy = false));
    }
  };
}

/**
 * For a control that needs no pause of its own, such as a switch, or one that goes away and uncovers another.
 * @param {Element} control
 * @param {() => unknown} act
 */
export function pressesOnce(control, act) {
  control.addEventListener("click", () => {
    takePress();
    act();
  });
}

/** Marks the press in hand as one whose second half is to be dropped. */
export function takePress() {
  const cause = latest;
  cause.acted = true;
  wait(SETTLE_MS).then(() => (cause.settled = true));
  return cause;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} false for a held Enter and the second half of a double one, which are to be dropped
 */
export function noteKey({ key, repeat }) {
  if (key === "Enter" && (repeat || (latest.press === "Enter" && latest.acted && !latest.settled))) return false;
  latest = { press: key, acted: false, settled: false };
  return true;
}

// The second half is dropped wherever it lands, since the first may have moved the focus or uncovered a link.
addEventListener(
  "click",
  (event) => {
    if (event.detail === 2 && latest.press === "click" && latest.acted) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) latest = { press: "click", acted: false, settled: false };
  },
  { capture: true },
);
