/** The console's tools for the table: the teacher's own plays, the pace, staging and skipping ahead. */

import { ACTION_NAMES } from "../actions.js";
import { watcher } from "../changes.js";
import { element, find, findAll } from "../dom.js";
import { focusNext, showReadiness } from "./drive.js";

/** @import { Direct, Room } from "./types.js" */

const place = find(".table-tools");
const pace = /** @type {HTMLSelectElement} */ (find("[name=pace]", place));
const [playsChanged, paceChanged] = [watcher(), watcher()];
let paceInForce = "";

/** @type {(name: string) => string} */
const typed = (name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, place)).value;

/** @param {Direct} direct */
export function setUpTableTools(direct) {
  pace.addEventListener("change", async () => {
    if (!(await direct({ action: "pace", seconds: Number(pace.value) || null }))) pace.value = paceInForce;
  });
  place.addEventListener("submit", async (event) => {
    event.preventDefault();
    const staging = event.target === find("[name=stage]", place);
    const request = staging ? { action: "stage", cards: typed("cards") } : { action: "skip", true_count: Number(typed("count")) };
    if (await direct(request)) focusNext();
  });
}

/**
 * @param {Room} room
 * @param {Direct} direct
 */
export function showTableTools({ table, step, front }, direct) {
  place.hidden = !table;
  find(".paced", place).hidden = step?.activity === "class-plays";
  for (const form of findAll("form", place)) form.hidden = step?.activity === "count-check";
  if (paceChanged(front?.next.pace)) pace.value = paceInForce = String(front?.next.pace ?? "");
  const legal = table?.view.legal ?? [];
  if (!playsChanged(legal)) return;
  const buttons = legal.map((move) => {
    const button = element("button", ACTION_NAMES[move], { type: "button", className: "button" });
    button.toggleAttribute("data-moves");
    button.addEventListener("click", async () => (await direct({ action: "play", move })) && focusNext());
    return button;
  });
  find(".own-plays", place).replaceChildren(...buttons);
  showReadiness();
}
