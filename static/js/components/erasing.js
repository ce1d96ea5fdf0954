/** Erase my data. It lists what will go before it asks. */

import { post } from "../lib/api.js";
import { element, find, setText, showLine } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { pressGuard } from "../lib/once.js";
import { askFirst } from "./confirm.js";

/** @import { ErasurePlan } from "webapp/web/inventory.py" */
/** @import { ErasureDone } from "webapp/web/pages/erasing.py" */

/**
 * @param {HTMLElement} place
 * @param {() => void} showErased
 */
export function setUpErasing(place, showErased) {
  const [button, news, problem] = [find(".erase", place), find(".news", place), find(".problem", place)];
  const once = pressGuard((busy) => (button.ariaDisabled = String(busy)));

  async function isSure() {
    /** @type {ErasurePlan} */
    const plan = await post("/api/page/history/erasure-plan", {});
    return askFirst({
      question: _("Erase all your data?"),
      detail: _("This is what goes. It cannot be undone."),
      more: drawPlan(plan),
      yes: _("Erase everything"),
      no: _("Keep my data"),
    });
  }

  async function erase() {
    setText(news, _("Erasing… A long history takes a moment."));
    /** @type {ErasureDone} */
    const { page } = await post("/api/page/history/erase", { confirmed: true });
    clearStorage();
    showErased();
    if (page) location.replace(page);
  }

  async function offer() {
    let begun = false;
    showLine(problem, "");
    try {
      if ((begun = await isSure())) await erase();
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      setText(news, "");
      showLine(problem, begun ? _("The erasure did not finish. %(reason)s", { reason }) : reason);
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  button.addEventListener("click", () => once(offer));
}

/** @param {ErasurePlan} plan */
function drawPlan({ groups }) {
  const parts = groups.flatMap(({ heading, items }) => [
    element("h3", heading),
    element("ul", items.map(({ name, notes }) => element("li", [element("bdi", name), " ", element("small", notes.join(" · "))]))),
  ]);
  // It may scroll, so the keyboard must reach it.
  return element("section", parts, { className: "inventory", tabIndex: 0, ariaLabel: _("What will be erased") });
}

function clearStorage() {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Where storage is switched off, nothing was kept in it.
  }
}
