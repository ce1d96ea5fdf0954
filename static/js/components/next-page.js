/** For buttons that make something on the server and go to its page. A second press never makes a second one. */

import { post } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { pressGuard } from "../lib/once.js";

/** @import { NextPage } from "webapp/web/pages/entry.py" */

/**
 * @param {HTMLElement[]} buttons are marked for as long as presses are ignored
 * @returns {(path: string, body: object, alert: HTMLElement, heading?: string) => Promise<void>} `alert` shows any
 *   failure. With a `heading`, it lists the failure's lines.
 */
export function pageOpener(buttons) {
  let leaving = false;
  const mark = (/** @type {boolean} */ busy) => buttons.forEach((button) => button.setAttribute("aria-disabled", String(busy || leaving)));
  const once = pressGuard(mark);
  /** @type {HTMLElement | undefined} */
  let shown;

  // Back may bring the page up just as it was left, without what was made.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  return (path, body, alert, heading) =>
    once(async () => {
      if (leaving) return false;
      if (shown) shown.hidden = true;
      try {
        /** @type {NextPage} */
        const { page } = await post(path, body);
        leaving = true;
        location.assign(page);
      } catch (error) {
        showFailure((shown = alert), /** @type {Error} */ (error).message, heading);
      }
      return leaving;
    });
}

/** @type {(alert: HTMLElement, message: string, heading?: string) => void} */
function showFailure(alert, message, heading) {
  const lines = message.split("\n").map((line) => element("li", line));
  alert.replaceChildren(...(heading ? [element("p", heading), element("ul", lines)] : [message]));
  alert.hidden = false;
  alert.scrollIntoView({ block: "nearest" });
}
