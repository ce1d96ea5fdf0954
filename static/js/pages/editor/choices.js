/** The choices of a teacher's own question. The right one is marked on its row, and goes wherever the row goes. */

import { clone, element, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { breaksLine, growingBox, lengthProblem } from "./controls.js";

/** @import { Field } from "webapp/lessons/editing/forms.py" */
/** @import { Control, Emit } from "./controls.js" */

/** @type {(field: Field, emit: Emit) => Control} */
export function choices({ most, rows: mostRows }, emit) {
  /** @type {{text: string, isRight: boolean}[]} */
  let rows = [];
  const list = element("ol", "", { className: "own-choices" });
  const add = element("button", _("Add a choice"), { type: "button", className: "button quiet" });

  /** Both fields always go together, so that another tab's order can never meet this tab's key. */
  function report(isTyped = false) {
    const problem = rows.map(({ text }) => lengthProblem(text, most)).find(Boolean);
    emit({ choices: rows.map(({ text }) => text), right: rows.findIndex(({ isRight }) => isRight) + 1 || null }, { isTyped, problem });
  }

  /** @type {(index: number, selector: string) => void} */
  function rearranged(index, selector) {
    draw();
    report();
    (findAll(selector, list)[index] ?? add).focus();
  }

  /** @type {(row: typeof rows[0], index: number) => HTMLElement} */
  function line(row, index) {
    const [made, number] = [clone("own-choice"), index + 1];
    const box = growingBox((typed) => {
      row.text = typed;
      report(true);
    });
    box.write(row.text);
    box.input.addEventListener("beforeinput", (event) => breaksLine(event) && goOnFrom(index));
    const [mark, up, remove] = ["input", "[name=up]", "[name=remove]"].map((selector) => find(selector, made));
    up.before(box.place);
    box.input.setAttribute("aria-label", _("Choice %(number)s", { number }));
    mark.setAttribute("aria-label", _("Choice %(number)s is right", { number }));
    up.setAttribute("aria-label", (up.title = _("Move choice %(number)s up", { number })));
    remove.setAttribute("aria-label", (remove.title = _("Remove choice %(number)s", { number })));
    up.setAttribute("aria-disabled", String(!index));
    Object.assign(mark, { checked: row.isRight }).addEventListener("change", () => {
      for (const each of rows) each.isRight = each === row;
      report();
    });
    pressesOnce(up, () => {
      if (!index) return;
      rows.splice(index - 1, 0, ...rows.splice(index, 1));
      rearranged(index - 1, "[name=up]");
    });
    pressesOnce(remove, () => {
      rows.splice(index, 1);
      rearranged(index, "[name=remove]");
    });
    return made;
  }

  /** Enter starts the next choice, as it starts the next point of a slide. */
  function goOnFrom(/** @type {number} */ index) {
    if (index + 1 < rows.length) findAll("textarea", list)[index + 1].focus();
    else if (rows[index].text.trim() && !add.hidden) addRow();
  }

  function draw() {
    list.replaceChildren(...rows.map(line));
    add.hidden = rows.length >= (mostRows ?? 0);
  }

  const addRow = () => rearranged(rows.push({ text: "", isRight: false }) - 1, "textarea");
  pressesOnce(add, addRow);
  return {
    place: element("div", [list, add], { className: "parts" }),
    names: ["choices", "right"],
    show(values) {
      rows = values.choices.map((/** @type {string} */ text, /** @type {number} */ index) => ({ text, isRight: index + 1 === values.right }));
      draw();
    },
  };
}
