/** The console's list of students. Lines are kept in place, so that a name being typed survives an update. */

import { clone, find, setText } from "../dom.js";
import { _ } from "../language.js";

/** @import { Direct, RosterLine } from "./types.js" */

/** @type {Map<number, HTMLElement>} */
const lines = new Map();

/**
 * @param {RosterLine[]} roster
 * @param {Direct} direct
 */
export function showRoster(roster, direct) {
  const present = new Set(roster.map(({ student }) => student));
  for (const [student, line] of lines) {
    if (!present.has(student) && lines.delete(student)) line.remove();
  }
  for (const { student, name, answered, score } of roster) {
    const line = lines.get(student) ?? newLine(student, direct);
    setText(find("bdi", line), name);
    find("input", line).setAttribute("value", name);
    find(".has-answered", line).hidden = !answered;
    setText(find(".score", line), _("%(score)s right", { score }));
  }
  find(".nobody").hidden = roster.length > 0;
}

/**
 * @param {number} student
 * @param {Direct} direct
 */
function newLine(student, direct) {
  const line = find(".roster ul").appendChild(clone("roster-line"));
  lines.set(student, line);
  const form = /** @type {HTMLFormElement} */ (find("form", line));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await direct({ action: "rename", student, name: new FormData(form).get("name") }))) return;
    form.reset();
    find("details", line).removeAttribute("open");
    find("summary", line).focus();
  });
  const [remove, warning] = [find("[name=remove]", line), find(".removing", line)];
  remove.addEventListener("click", () => {
    warning.hidden = !warning.hidden;
    remove.setAttribute("aria-expanded", String(!warning.hidden));
  });
  find("button", warning).addEventListener("click", async () => {
    if (await direct({ action: "remove", student })) find(".roster > summary").focus();
  });
  return line;
}
