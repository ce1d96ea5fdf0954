/** The export, and the erasure. */

import { find } from "../dom.js";
import { _ } from "../language.js";
import { spreadsheetsUseComma } from "../numbers.js";
import { ask } from "./requests.js";

/** @type {HTMLDialogElement} */
const dialog = find("dialog");
let erasing = false;

find(`[name=decimal][value=${spreadsheetsUseComma() ? "comma" : "point"}]`).setAttribute("checked", "");

/** @param {boolean} complete the file would hold every round */
export function offerExport(complete) {
  find(".export").hidden = !complete;
}

export function offerErasure() {
  find(".erase").addEventListener("click", () => dialog.showModal());
  find(".keep", dialog).addEventListener("click", () => erasing || dialog.close());
  dialog.addEventListener("cancel", (event) => erasing && event.preventDefault());
  // The second half of a double tap on the page's button confirms nothing.
  find(".confirm", dialog).addEventListener("click", ({ detail }) => erasing || detail > 1 || erase());
}

/** @param {boolean} busy */
function showErasing(busy) {
  erasing = busy;
  find(".news", dialog).textContent = busy ? _("Erasing… A long history takes a moment.") : "";
  for (const button of dialog.querySelectorAll("button")) button.setAttribute("aria-disabled", String(busy));
}

async function erase() {
  const problem = find(".problem", dialog);
  problem.hidden = true;
  showErasing(true);
  try {
    showErased(await ask("erase", { confirmed: true }));
  } catch (error) {
    const reason = /** @type {Error} */ (error).message;
    problem.textContent = _("The erasure did not finish. %(reason)s", { reason });
    problem.hidden = false;
    showErasing(false);
    dialog.showModal();
  }
}

/** @param {{traces: boolean, backups: string[]}} remains */
function showErased({ traces, backups }) {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Where storage is switched off, nothing was kept in it.
  }
  dialog.close();
  find(".history").remove();
  history.replaceState(null, "", "/history");
  find(".traces").hidden = !traces;
  const textContent = _("These backups could not be changed, and may still hold your games: %(files)s. Ask whoever runs the server to delete them.", { files: backups.join(", ") });
  Object.assign(find(".backups"), { hidden: !backups.length, textContent });
  find(".erased").hidden = false;
  find(".erased h1").focus();
}
