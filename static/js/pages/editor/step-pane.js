/** The chosen step: its form, or for a built-in lesson its values to read. */

import { find, handOverFocus, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { Form } from "./form.js";
import { same, titleOf } from "./pending.js";
import { reading } from "./reading.js";
import { WorkedOut } from "./worked-out.js";

/** @import { StepView } from "webapp/lessons/editing/views.py" */
/** @import { EditorPage } from "webapp/web/pages/lessons/editor.py" */
/** @import { Draft } from "./draft.js" */

export class StepPane {
  /** @type {Form | undefined} */
  form;
  /** @type {WorkedOut | undefined} */
  #worked;
  #shown = "";
  #place;
  #start;
  #draft;

  /**
   * @param {HTMLElement} place
   * @param {EditorPage} start
   * @param {Draft} draft
   */
  constructor(place, start, draft) {
    this.#place = place;
    this.#start = start;
    this.#draft = draft;
  }

  /** @param {StepView} step one of the draft's */
  show(step) {
    const { lesson, saved } = this.#draft;
    const place = { number: lesson.steps.indexOf(step) + 1, all: lesson.steps.length };
    setText(find(".where", this.#place), _("Step %(number)s of %(all)s", place));
    setText(find("h2", this.#place), this.#start.is_own ? step.kind : titleOf(step));
    if (step.id !== this.#shown) this.#build(step);
    this.form?.draw({ title: step.usual_title ?? "" });
    const stored = saved.steps.find(({ id }) => id === step.id);
    this.#worked?.show(["cards", "up", "ask"].every((name) => same(stored?.values[name], step.values[name])) ? stored : undefined);
  }

  /** @param {StepView} step */
  #build(step) {
    const [{ key, forms, is_own }, body] = [this.#start, find(".fields", this.#place)];
    this.#shown = step.id;
    handOverFocus(body, find("h2", this.#place));
    if (is_own) this.form = new Form(body, forms[step.type], step.id, this.#draft);
    else body.replaceChildren(reading(forms[step.type], step.values));
    body.scrollTop = 0;
    this.#worked = step.type === "hand" ? new WorkedOut(key, step.id) : undefined;
    if (this.#worked) (this.form?.frameOf("cards") ?? find("dl", body)).after(this.#worked.place);
    const fixed = find(".fixed", this.#place);
    fixed.hidden = !is_own || step.type !== "exercise";
  }
}
