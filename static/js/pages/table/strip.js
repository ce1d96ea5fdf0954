/** The strip under the rail holds two lines. Where more is said, what matters least gives way. */

import { findAll } from "../../lib/dom.js";

const LINES = 2;
const BY_PRIORITY = [".notice:not([data-tone=aside])", ".turn-line", ".coach-line", ".notice[data-tone=aside]", "a"];

/** @param {HTMLElement} strip */
export function keepToTwoLines(strip) {
  function fit() {
    const messages = BY_PRIORITY.flatMap((selector) => findAll(selector, strip));
    for (const message of messages) message.classList.remove("visually-hidden");
    const lineHeight = parseFloat(getComputedStyle(strip).lineHeight);
    let used = 0;
    for (const message of messages) {
      // Rounded down, since a link's padding is no line.
      const lines = Math.floor(message.offsetHeight / lineHeight + 0.2);
      if (used && lines && used + lines > LINES) message.classList.add("visually-hidden");
      else used += lines;
    }
  }

  new MutationObserver(fit).observe(strip, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "data-tone"] });
  addEventListener("resize", fit);
}
