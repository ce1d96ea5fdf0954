/** The export, and the erasure. */

import { askFirst } from "../confirm.js";
import { find } from "../dom.js";
import { _ } from "../language.js";
import { spreadsheetsUseComma } from "../numbers.js";
import { takePress } from "../once.js";
import { ask } from "./requests.js";

find(`[name=decimal][value=${spreadsheetsUseComma() ? "comma" : "point"}]`).setAttribute("checked", "");
find(".export").addEventListener("submit", takePress);

/** @param {boolean} complete the file would hold every round */
export function offerExport(complete) {
  find(".export").hidden = !complete;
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
    problem.textContent = _("The erasure did not finish. %(reason)s", { reason });
    problem.hidden = false;
    showErasing(false);
    problem.scrollIntoView({ block: "nearest" });
  }
}

/** @param {{page?: string | null}} answer `page` clears the cookie that the browser keeps under another name */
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
