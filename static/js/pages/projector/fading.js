/** The teacher's buttons fade while nobody reaches for them. Their keys go on working. */

import { onKeys } from "../../lib/keys.js";

const STILL_MS = 3000;
/** As in pages/projector/main.css. */
const FADING = ".drive .button, .add-hands, .phones-choice, .theme-toggle, .language-toggle";

const isFading = (/** @type {EventTarget | null} */ target) => target instanceof Element && Boolean(target.closest(FADING));

export function fadeWhenStill() {
  const { classList } = document.body;
  let timer = 0;
  /** A clicker's keys also make a focus visible, so :focus-visible cannot tell who is finding their way by Tab. */
  let isTabbing = false;
  let isBlindTap = false;

  function wake() {
    classList.remove("still");
    clearTimeout(timer);
    timer = setTimeout(() => (isTabbing && isFading(document.activeElement) ? wake() : classList.add("still")), STILL_MS);
  }

  /** @param {boolean} byTab */
  function reach(byTab) {
    isTabbing = byTab;
    wake();
  }

  addEventListener("pointermove", () => reach(false));
  addEventListener("pointerdown", ({ pointerType }) => {
    // A mouse is where the teacher left it, but a finger cannot know what it lands on.
    isBlindTap = pointerType !== "mouse" && classList.contains("still");
    reach(false);
  });
  addEventListener(
    "click",
    (event) => {
      if (!isBlindTap || !event.detail || !isFading(event.target)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener("focusin", ({ target }) => isFading(target) && wake());
  onKeys(["Tab"], () => reach(true), { passOn: true });
  wake();
}
