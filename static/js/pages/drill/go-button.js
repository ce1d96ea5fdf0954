/** The one button that goes on. It reads Next, Start, Deal, Pause and Resume in turn. */

import { find, setText } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { pressGuard, takePress } from "../../lib/once.js";

/** @typedef {ReturnType<typeof setUpGoButton>["offerToGo"]} OfferToGo */

/**
 * @param {HTMLElement} button
 * @param {HTMLElement | null} field gives up Enter and Space while there is somewhere to go
 */
export function setUpGoButton(button, field) {
  /** @type {(() => void) | null} */
  let goOn = null;
  let quickPresses = "none";
  const settling = { feedback: false, go: false };

  const canGo = () => !settling.feedback && (!settling.go || quickPresses === "any");
  const showGo = () => button.setAttribute("aria-disabled", String(!goOn || !canGo()));

  /** @param {keyof typeof settling} name */
  function guard(name) {
    return pressGuard((busy) => {
      settling[name] = busy;
      showGo();
    });
  }

  /** Until feedback has been on show for a moment, nothing goes on from it. */
  const answerOnce = guard("feedback");
  /** A repeat would do whatever the button reads next. */
  const goOnce = guard("go");

  /**
   * @param {string} label
   * @param {(() => void) | null} action null disables the button
   * @param {"none" | "keys" | "any"} [hurry] which presses count twice when they come twice, to turn cards quickly
   */
  function offerToGo(label, action, hurry = "none") {
    goOn = action;
    quickPresses = hurry;
    setText(find("span", button), label);
    showGo();
    if (action) button.focus({ preventScroll: true });
  }

  /** @param {UIEvent} event a click counts its presses in `detail`, and a key does not */
  function go({ detail: clicks }) {
    if (!goOn || !canGo()) return;
    if (quickPresses === "none") return void goOnce(goOn);
    if (quickPresses === "keys" && clicks) takePress();
    goOn();
  }

  button.addEventListener("click", go);
  onKeys(["Enter", "Space"], button, { evenIn: field, onlyIf: (focused) => goOn && !focused.closest("a, button") });

  return { offerToGo, answerOnce };
}
