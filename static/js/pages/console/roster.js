/** The console's list of students. Lines are kept in place, so that a name being typed survives an update. */

import { askFirst } from "../../components/confirm.js";
import { watcher } from "../../lib/changes.js";
import { clone, element, find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { RosterLine } from "webapp/classroom/room/messages.py" */
/** @import { Direct } from "../../components/room/teacher-controls.js" */

/**
 * @param {HTMLElement} desk
 * @param {Direct} direct
 */
export function setUpRoster(desk, direct) {
  /** @type {Map<number, HTMLElement>} */
  const lines = new Map();
  const departedChanged = watcher();

  /** @param {RosterLine[]} roster */
  function showRoster(roster) {
    const named = roster.filter(({ name }) => name !== null);
    const present = new Set(named.map(({ student }) => student));
    for (const [student, line] of lines) {
      if (!present.has(student) && lines.delete(student)) line.remove();
    }
    for (const { student, name, answered, score, late, away } of named) {
      const line = lines.get(student) ?? newLine(student);
      find(".late", line).hidden = !late;
      setText(find("bdi", line), name ?? "");
      find("input", line).setAttribute("value", name ?? "");
      find(".away", line).hidden = !away;
      find(".has-answered", line).hidden = !answered;
      setText(find(".score", line), _("%(score)s right", { score }));
    }
    find(".nobody", desk).hidden = roster.length > 0;
    const departed = roster.filter(({ name }) => name === null);
    if (departedChanged(departed)) find(".departed", desk).replaceChildren(...departed.map(departedLine));
  }

  /** @param {number} student */
  function newLine(student) {
    const line = find(".roster ul", desk).appendChild(clone("roster-line"));
    lines.set(student, line);
    const form = /** @type {HTMLFormElement} */ (find("form", line));
    form.addEventListener("submit", async () => {
      if (!(await direct({ action: "rename", student, name: new FormData(form).get("name") }))) return;
      form.reset();
      find("details", line).removeAttribute("open");
      find("summary", line).focus();
    });
    find("[name=remove]", line).addEventListener("click", async () => {
      const agreed = await askFirst({
        question: _("Remove %(name)s?", { name: find("bdi", line).textContent ?? "" }),
        detail: _("Their answers go too. Lock the room to keep them from joining again."),
        yes: _("Remove for good"),
      });
      if (agreed && (await direct({ action: "remove", student }))) find(".roster > summary", desk).focus();
    });
    return line;
  }

  return showRoster;
}

/** @param {HTMLElement} desk */
export function setUpMissing(desk) {
  const changed = watcher();
  /** @type {(missing: string[] | null, joined: number) => void} */
  return (missing, joined) => {
    if (!desk.querySelector(".missing")) return;
    find(".missing", desk).hidden = !missing?.length;
    find(".all-here", desk).hidden = !(joined && missing?.length === 0);
    if (!changed(missing)) return;
    const names = (missing ?? []).map((name) => element("bdi", name));
    find(".missing span", desk).replaceChildren(...names.flatMap((name, at) => (at ? [" · ", name] : [name])));
  };
}

/** @param {RosterLine} player */
function departedLine({ late }) {
  const line = clone("departed-line");
  find(".late", line).hidden = !late;
  return line;
}
