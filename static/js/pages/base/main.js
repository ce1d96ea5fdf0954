/** Menus that drop from the bar. Each has a button that names it in aria-controls, and is drawn when it is open. */

import { find, findAll, isLaidOut } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";

for (const menu of findAll(".drop-menu")) setUp(menu, find(`[aria-controls=${menu.id}]`));

/** @type {(menu: HTMLElement, toggle: HTMLElement) => void} */
function setUp(menu, toggle) {
  const isOpen = () => menu.classList.contains("open");

  function open() {
    menu.classList.add("open");
    toggle.setAttribute("aria-expanded", "true");
    // Tab leads into a menu that follows its button. Any other must be handed the focus.
    if (toggle.nextElementSibling === menu) return;
    const [entry] = [...findAll("[aria-current]", menu), ...findAll("a, button", menu)];
    entry.focus({ preventScroll: true });
    entry.scrollIntoView({ block: "center" });
  }

  function close() {
    if (!isOpen()) return;
    if (menu.contains(document.activeElement)) toggle.focus({ preventScroll: true });
    menu.classList.remove("open");
    toggle.setAttribute("aria-expanded", "false");
  }

  /** @param {number} by */
  function move(by) {
    const entries = findAll("a, button", menu).filter(isLaidOut);
    const at = entries.findIndex((entry) => entry === document.activeElement);
    entries.at(at < 0 ? Math.min(by, 0) : (at + by) % entries.length)?.focus();
  }

  toggle.addEventListener("click", () => (isOpen() ? close() : open()));
  // It closes before the entry acts, so that a question which the entry asks gives the focus back to the button.
  menu.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a, button") && close(), { capture: true });
  onKeys(["Escape"], close, { onlyIf: isOpen });
  onKeys(["ArrowDown"], () => move(1), { onlyIf: isOpen, repeats: true });
  onKeys(["ArrowUp"], () => move(-1), { onlyIf: isOpen, repeats: true });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      // Safari gives a clicked button's focus to what holds the button.
      const isAround = type === "focusin" && target instanceof Node && target.contains(menu);
      if (target instanceof Node && !isAround && !menu.contains(target) && !toggle.contains(target)) close();
    });
  }
}
