/** Where the rehearsal stands in its lesson: the list of steps to jump to, and the teacher's notes. */

import { watcher } from "../../lib/changes.js";
import { element, find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { RoomView } from "webapp/classroom/room/messages.py" */
/** @import { ScriptLine } from "webapp/web/sockets/rehearsing.py" */

/**
 * @param {HTMLElement} main
 * @param {(place: number, byPointer: boolean) => Promise<void>} jump
 */
export function setUpScript(main, jump) {
  /** @type {HTMLSelectElement} */
  const list = find("[name=step]", main);
  const notesChanged = watcher();
  /** @type {ScriptLine[]} */
  let steps = [];
  let chosen = "";
  let byPointer = false;
  let jumps = 0;

  list.addEventListener("pointerdown", () => (byPointer = true));
  list.addEventListener("keyup", () => (byPointer = false));
  list.addEventListener("blur", () => (byPointer = false));
  list.addEventListener("change", async () => {
    jumps++;
    await jump(Number(list.value), byPointer);
    if (!--jumps) list.value = chosen;
  });

  /** @param {ScriptLine[]} lines */
  function begin(lines) {
    steps = lines;
    // The marks keep a right-to-left title from taking its number along.
    const options = steps.map(({ title }, place) => new Option(`${place + 1}. \u2068${title}\u2069`, String(place)));
    list.replaceChildren(element("option", _("Jump to a step"), { value: "", disabled: true }), ...options);
    list.disabled = false;
  }

  /**
   * @param {RoomView} room
   * @returns {ScriptLine | null} the step that the lesson has come to
   */
  function show({ phase, plan, switches }) {
    const step = steps[plan?.place ?? -1] ?? null;
    const onShow = phase === "running" ? step : null;
    chosen = onShow ? String(plan?.place) : "";
    if (!jumps) list.value = chosen;
    const notes = onShow?.notes ?? [];
    if (notesChanged(notes)) find(".script ul", main).replaceChildren(...notes.map((note) => element("li", note, { dir: "auto" })));
    setText(find(".script h2 span", main), onShow?.minutes ? _("%(minutes)s min", { minutes: onShow.minutes }) : "");
    for (const line of findAll(".script [data-for]", main)) line.hidden = notes.length > 0 || line.dataset.for !== phase;
    find(".no-robots", main).hidden = !switches.phoneless || phase === "ended";
    return step;
  }

  return { begin, show };
}
