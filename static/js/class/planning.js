/** The console's lesson plan, and the activities that can be started at any time. */

import { watcher } from "../changes.js";
import { clone, find, findAll } from "../dom.js";
import { _ } from "../language.js";
import { focusNext } from "./drive.js";

/** @import { Desk, Direct, Direction, Room } from "./types.js" */

const choice = /** @type {HTMLSelectElement} */ (find("[name=plan]"));
const planChanged = watcher();
/** @type {Room["plan"]} */
let followed = null;

/** @param {Direct} direct */
export function setUpPlanning(direct) {
  choice.addEventListener("change", async () => {
    if (!(await direct({ action: "follow", plan: choice.value || null }))) choice.value = followed?.key ?? "";
  });
  for (const button of findAll("[data-activity]")) {
    button.addEventListener("click", () => begin(direct, { action: "start", activity: JSON.parse(button.dataset.activity ?? "") }));
  }
}

/**
 * On a phone the stage is far above these buttons, and on a laptop the tools for it are.
 * @param {Direct} direct
 * @param {Direction} request
 */
async function begin(direct, request) {
  if (!(await direct(request))) return;
  focusNext();
  for (const scrolled of [document.documentElement, find(".desk")]) scrolled.scrollTop = 0;
}

/**
 * @param {Room} room
 * @param {Desk} desk
 * @param {Direct} direct
 */
export function showPlanning({ plan }, { outline }, direct) {
  followed = plan;
  if (planChanged(plan?.key)) {
    choice.value = plan?.key ?? "";
    // Without a plan, the activities are the lesson.
    find(".activities").toggleAttribute("open", !plan);
    const items = outline.map(([title, minutes], step) => {
      const item = clone("outline-step");
      find("span", item).textContent = title;
      find(".muted", item).textContent = _("%(minutes)s min", { minutes });
      find("button", item).addEventListener("click", () => {
        begin(direct, { action: "go", step, again: followed?.on_show && followed.place === step });
      });
      return item;
    });
    find(".outline").replaceChildren(...items);
  }
  findAll(".outline button").forEach((button, step) => button.setAttribute("aria-current", step === plan?.place ? "step" : "false"));
}
