/** The export, and the erasure. */

import { setUpErasing } from "../../components/erasing.js";
import { find } from "../../lib/dom.js";
import { spreadsheetsUseComma } from "../../lib/numbers.js";
import { takePress } from "../../lib/once.js";

/** @param {HTMLElement} form */
export function setUpExport(form) {
  find(`[name=decimal][value=${spreadsheetsUseComma() ? "comma" : "point"}]`, form).setAttribute("checked", "");
  form.addEventListener("submit", takePress);
}

export function offerErasure() {
  setUpErasing(find(".erasing"), () => {
    find(".history").remove();
    history.replaceState(null, "", "/history");
    find(".erased").hidden = false;
    find(".erased h1").focus();
  });
}
