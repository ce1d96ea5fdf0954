/** The console's lesson plan, and the activities that can be started at any time. */

import { watcher } from "../../lib/changes.js";
import { clone, element, find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { Console, RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Direction, TeacherControls } from "../../components/room/teacher-controls.js" */

/**
 * @param {HTMLElement} desk
 * @param {TeacherControls} controls
 */
export function setUpPlanning(desk, controls) {
  const choice = /** @type {HTMLSelectElement} */ (find("[name=plan]", desk));
  const [refresh, news] = [find("[name=refresh]", desk), find(".planning [role=status]", desk)];
  const [planChanged, outlineChanged] = [watcher(), watcher()];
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

  /** @param {string} key may be of a lesson that another teacher has just chosen */
  function optionFor(key) {
    const listed = [...choice.options].find(({ value }) => value === key);
    return listed ?? /** @type {HTMLOptionElement} */ (choice.appendChild(element("option", "", { value: key })));
  }

  /** @type {(room: RoomView, forTeacher: Console) => void} */
  function showPlanning({ plan }, { outline }) {
    followed = plan;
    const option = optionFor(plan?.key ?? "");
    if (plan) setText(option, plan.title);
    setText(find(".lesson-title", desk), option.text);
    // Until a lesson is begun, choosing it again brings its author's changes.
    refresh.hidden = !option.closest("[data-own]") || plan?.place !== null;
    if (refresh.hidden) setText(news, "");
    if (planChanged(plan?.key)) {
      choice.value = option.value;
      // Without a plan, the activities are the lesson.
      find(".activities", desk).toggleAttribute("open", !plan);
    }
    if (outlineChanged(outline)) {
      const items = outline.map(([title, minutes], step) => {
        const item = clone("outline-step");
        find("bdi", item).textContent = title;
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
  refresh.addEventListener("click", async () => {
    setText(news, "");
    if (await controls.direct({ action: "follow", plan: followed?.key })) setText(news, _("The room has the latest finished version."));
  });
  for (const button of findAll("[data-activity]", desk)) {
    button.addEventListener("click", () => begin({ action: "start", activity: JSON.parse(button.dataset.activity ?? "") }));
  }
  for (const form of findAll("form.picker", desk)) {
    form.addEventListener("submit", () => {
      begin({ action: "start", activity: JSON.parse(/** @type {HTMLSelectElement} */ (find("select", form)).value) });
    });
  }

  return showPlanning;
}
