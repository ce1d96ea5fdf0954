/** The list of a class's students, and the page on which one of them is managed. */

import { setUpForms } from "../../components/classes/forms.js";
import { post } from "../../lib/api.js";
import { find, findAll, showLine } from "../../lib/dom.js";
import { takePress } from "../../lib/once.js";
import { setUpPasting } from "./pasting.js";

setUpForms(find("main"));
for (const section of findAll(".adding")) setUpPasting(section);
for (const door of /** @type {HTMLInputElement[]} */ (findAll("#door"))) setUpDoor(door);

for (const other of /** @type {HTMLSelectElement[]} */ (findAll("select[name=other]"))) {
  other.addEventListener("change", () => Object.assign(other.form?.dataset ?? {}, other.selectedOptions[0].dataset));
}

/**
 * It loads no new page, which would lose a list that is being pasted.
 * @param {HTMLInputElement} door
 */
function setUpDoor(door) {
  let saved = door.defaultChecked;
  const problem = find("#door-problem");
  /** One request at a time, so that the last press is the one that holds. */
  let saving = Promise.resolve();

  async function save() {
    const wanted = door.checked;
    if (wanted === saved) return;
    try {
      await post(`${find("main").dataset.calls}/door`, { is_open: wanted });
      saved = wanted;
      problem.hidden = true;
    } catch (error) {
      door.checked = saved;
      showLine(problem, /** @type {Error} */ (error).message);
    }
  }

  door.addEventListener("change", () => {
    takePress();
    saving = saving.then(save);
  });
}
