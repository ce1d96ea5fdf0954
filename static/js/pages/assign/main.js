/** The form for a new assignment. It shows, and sends, only the fields of what is chosen. */

import { setUpForms } from "../../components/classes/forms.js";
import { find, findAll } from "../../lib/dom.js";

/** @type {HTMLFormElement} */
const form = find("#assignment");

function showChosen() {
  for (const part of /** @type {HTMLFieldSetElement[]} */ (findAll("[data-field]", form))) {
    const field = /** @type {HTMLSelectElement | RadioNodeList} */ (form.elements.namedItem(part.dataset.field ?? ""));
    part.hidden = part.disabled = field.value !== part.dataset.is;
  }
}

form.addEventListener("change", showChosen);
// Back restores the fields only after the scripts have run.
addEventListener("pageshow", showChosen);
showChosen();
setUpForms(find("main"));
