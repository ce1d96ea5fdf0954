/** The light theme, for a daylit room. Its colours are in tokens.css, and before-scripts.js restores it. */

import { onButtonKeys } from "../../lib/keys.js";
import { pressesOnce } from "../../lib/once.js";

/** @param {HTMLElement} toggle */
export function setUpTheme(toggle) {
  const { dataset } = document.documentElement;
  const show = () => toggle.setAttribute("aria-checked", String(dataset.theme === "light"));

  pressesOnce(toggle, () => {
    dataset.theme = dataset.theme === "light" ? "dark" : "light";
    show();
    try {
      localStorage.setItem("soft17.theme", dataset.theme);
    } catch {
      // Where storage is switched off, the choice still lasts as long as the page.
    }
  });
  // After a click, Space would otherwise press it again, and not move the lesson on.
  toggle.addEventListener("click", ({ detail }) => detail && toggle.blur());
  onButtonKeys(/** @type {HTMLElement} */ (toggle.parentElement));
  show();
}
