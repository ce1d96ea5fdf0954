/** The console's lesson plan, and the activities that can be started at any time. */

import { watcher } from "../../lib/changes.js";
import { clone, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { Console, RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Direction, TeacherControls } from "../../components/room/teacher-controls.js" */

/**
 * @param {HTMLElement} desk
 * @param {TeacherControls} controls
 */
export function setUpPlanning(desk, controls) {
  const choice = /** @type {HTMLSelectElement} */ (find("[name=plan]", desk));
  const planChanged = watcher();
  /** @type {RoomView["plan"]} */
  let followed = null;

  /**
   * On a phone the stage is far above these buttons, and on a laptop the tools for it are.
   * @param {Direction} request
   */
  async function begin(request) {
    if (!(await controls.direct(request))) return;
    controls.focusNext();
    for (const scrolled of [document.documentElement, desk]) scrolled.scrollTop = 0;
  }

  /** @type {(room: RoomView, forTeacher: Console) => void} */
  function showPlanning({ plan }, { outline }) {
    followed = plan;
    if (planChanged(plan?.key)) {
      choice.value = plan?.key ?? "";
      // Without a plan, the activities are the lesson.
      find(".activities", desk).toggleAttribute("open", !plan);
      const items = outline.map(([title, minutes], step) => {
        const item = clone("outline-step");
        find("span", item).textContent = title;
        find(".muted", item).textContent = _("%(minutes)s min", { minutes });
        find("button", item).addEventListener("click", () => {
          begin({ action: "go", step, again: followed?.on_show && followed.place === step });
        });
        return item;
      });
      find(".outline", desk).replaceChildren(...items);
    }
    findAll(".outline button", desk).forEach((button, step) => button.setAttribute("aria-current", step === plan?.place ? "step" : "false"));
  }

  choice.addEventListener("change", async () => {
    if (!(await controls.direct({ action: "follow", plan: choice.value || null }))) choice.value = followed?.key ?? "";
  });
  for (const button of findAll("[data-activity]", desk)) {
    button.addEventListener("click", () => begin({ action: "start", activity: JSON.parse(button.dataset.activity ?? "") }));
  }
  for (const form of findAll("form.picker", desk)) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      begin({ action: "start", activity: JSON.parse(/** @type {HTMLSelectElement} */ (find("select", form)).value) });
    });
  }

  return showPlanning;
}
