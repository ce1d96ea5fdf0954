/** The tabs of the side panel, and the button that opens it on a small screen. */

import { find, findAll } from "../../lib/dom.js";
import { pressesOnce } from "../../lib/once.js";

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} toggle
 */
export function setUpPanel(panel, toggle) {
  const tabs = findAll("[role=tab]", panel);

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      find(`#${tab.getAttribute("aria-controls")}`, panel).hidden = tab !== chosen;
    }
  }

  /** @param {boolean} open */
  function setOpen(open) {
    panel.classList.toggle("open", open);
    toggle.setAttribute("aria-expanded", String(open));
    (open ? find("[aria-selected=true]", panel) : toggle).focus({ preventScroll: true });
    scrollTo({ top: open ? panel.offsetTop - innerHeight / 12 : 0 });
  }

  function openCoach() {
    select(find("#tab-coach", panel));
    setOpen(true);
  }

  /** Whoever brings a ramp from the lab wants to see that it has come, but not again at every reload. */
  function showRampOnArrival() {
    if (location.hash !== "#practising") return;
    history.replaceState(null, "", location.pathname);
    select(find("#tab-practice", panel));
    if (toggle.offsetParent) setOpen(true);
    find(".ramp-fields", panel).scrollIntoView({ block: toggle.offsetParent ? "center" : "nearest" });
  }

  select(tabs[0]);
  pressesOnce(toggle, () => setOpen(!panel.classList.contains("open")));
  pressesOnce(find(".close-panel", panel), () => setOpen(false));
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      select(tab);
      // On a phone, a form's button would lie below the screen, and a choice would look done without it.
      panel.querySelector("[role=tabpanel]:not([hidden]) form footer")?.scrollIntoView({ block: "nearest" });
    });
    tab.addEventListener("keydown", ({ key }) => {
      const wanted = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
      const next = wanted === undefined ? null : tabs.at(wanted);
      next?.focus();
      next?.click();
    });
  });

  return { openCoach, showRampOnArrival };
}
