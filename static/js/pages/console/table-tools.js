/** The console's tools for the table: the teacher's own plays, the pace, staging and skipping ahead. */

import { ACTION_NAMES } from "../../lib/actions.js";
import { watcher } from "../../lib/changes.js";
import { element, find, findAll } from "../../lib/dom.js";

/** @import { RoomView } from "webapp/classroom/room/messages.py" */
/** @import { TeacherControls } from "../../components/room/teacher-controls.js" */

/**
 * @param {HTMLElement} place
 * @param {TeacherControls} controls
 */
export function setUpTableTools(place, controls) {
  const pace = /** @type {HTMLSelectElement} */ (find("[name=pace]", place));
  const [playsChanged, paceChanged] = [watcher(), watcher()];
  let paceInForce = "";

  /** @type {(name: string) => string} */
  const typed = (name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, place)).value;

  /** @param {RoomView} room */
  function showTableTools({ table, front }) {
    place.hidden = !table;
    find(".paced", place).hidden = !table?.may_pace;
    for (const form of findAll("form", place)) form.hidden = !table?.may_steer;
    if (paceChanged(front?.next.pace)) pace.value = paceInForce = String(front?.next.pace ?? "");
    const legal = table?.view.legal ?? [];
    if (!playsChanged(legal)) return;
    const buttons = legal.map((move) => {
      const button = element("button", ACTION_NAMES[move], { type: "button", className: "button" });
      button.toggleAttribute("data-moves");
      button.addEventListener("click", async () => (await controls.direct({ action: "play", move })) && controls.focusNext());
      return button;
    });
    find(".own-plays", place).replaceChildren(...buttons);
    controls.showReadiness();
  }

  pace.addEventListener("change", async () => {
    if (!(await controls.direct({ action: "pace", seconds: Number(pace.value) || null }))) pace.value = paceInForce;
  });
  place.addEventListener("submit", async (event) => {
    const staging = event.target === find("[name=stage]", place);
    const request = staging ? { action: "stage", cards: typed("cards") } : { action: "skip", true_count: Number(typed("count")) };
    if (await controls.direct(request)) controls.focusNext();
  });

  return showTableTools;
}
