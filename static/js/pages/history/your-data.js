/** The export, and the erasure. */

import { askFirst } from "../../components/confirm.js";
import { ask } from "../../components/history-requests.js";
import { find, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { spreadsheetsUseComma } from "../../lib/numbers.js";
import { takePress } from "../../lib/once.js";

/** @import { ErasureDone } from "webapp/web/pages/history.py" */

/** @param {HTMLElement} form */
export function setUpExport(form) {
  find(`[name=decimal][value=${spreadsheetsUseComma() ? "comma" : "point"}]`, form).setAttribute("checked", "");
  form.addEventListener("submit", takePress);
}

export function offerErasure() {
  const button = find(".erase");
  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    const sure = await askFirst({
      question: _("Erase all your data?"),
      detail: _("Every table of this browser goes, with its chips, rounds and grades. So do your progress in lessons and drills, your preferences, the class rooms that you opened, and the name of everyone who joined a room in this browser. This cannot be undone."),
      yes: _("Erase everything"),
      no: _("Keep my data"),
    });
    if (sure) await erase();
  });
}

/** @param {boolean} busy */
function showErasing(busy) {
  find(".your-data .news").textContent = busy ? _("Erasing… A long history takes a moment.") : "";
  find(".erase").ariaDisabled = String(busy);
}

async function erase() {
  const problem = find(".your-data .problem");
  problem.hidden = true;
  showErasing(true);
  try {
    showErased(await ask("erase", { confirmed: true }));
  } catch (error) {
    const reason = /** @type {Error} */ (error).message;
    showLine(problem, _("The erasure did not finish. %(reason)s", { reason }));
    showErasing(false);
    problem.scrollIntoView({ block: "nearest" });
  }
}

/** @param {ErasureDone} answer */
function showErased({ page }) {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Where storage is switched off, nothing was kept in it.
  }
  find(".history").remove();
  history.replaceState(null, "", "/history");
  find(".erased").hidden = false;
  find(".erased h1").focus();
  if (page) location.replace(page);
}
