/** The form of one step, or of the lesson's title, summary and aims, made from the server's list of fields. */

import { element, findAll, isLaidOut, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { handAndUpcard, hands, row } from "./card-controls.js";
import { choices } from "./choices.js";
import { lines, list, number, onOrOff, text } from "./controls.js";
import { same, valuesIn } from "./pending.js";

/** @import { Field } from "webapp/lessons/editing/forms.py" */
/** @import { Control, Emit } from "./controls.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Values } from "./pending.js" */

const CONTROLS = { text, lines, number, list, choices, switch: onOrOff };

/** @type {(field: Field, all: Field[], emit: Emit) => Control} */
function controlFor(field, all, emit) {
  if (field.control !== "cards") return CONTROLS[field.control](field, emit);
  const up = field.name === "cards" && all.find(({ name }) => name === "up");
  return up ? handAndUpcard(field, up, emit) : (field.rows ? hands : row)(field, emit);
}

export class Form {
  /** @type {(Control & {frame: HTMLElement, note: HTMLElement})[]} */
  #parts = [];
  /** @type {Values} As the controls have them. One is drawn again only when the lesson says otherwise. */
  #held = {};
  #draft;

  /**
   * @param {HTMLElement} place
   * @param {Field[]} fields
   * @param {string | null} step
   * @param {Draft} draft
   */
  constructor(place, fields, step, draft) {
    this.step = step;
    this.#draft = draft;
    const extras = element("details", [element("summary", step === null ? _("Aims") : _("More options"))], { className: "extras" });
    place.replaceChildren();
    for (const field of fields) {
      if (this.#partFor(field.name)) continue;
      const control = controlFor(field, fields, (values, manner) => {
        const drawn = this.#held[field.name];
        if (!manner?.problem && Object.entries(values).every(([name, value]) => same(drawn[name], value))) return;
        Object.assign(drawn, structuredClone(values));
        draft.reword(step, values, manner);
      });
      const part = { ...control, ...framed(field, control, `${step === null ? "lesson" : "step"}-${field.name}`) };
      this.#parts.push(part);
      (field.is_extra ? extras : place).append(part.frame);
    }
    if (fields.some(({ is_extra }) => is_extra)) place.append(extras);
  }

  /** @param {Values} [placeholders] by field */
  draw(placeholders = {}) {
    const { lesson } = this.#draft;
    const values = valuesIn(lesson, this.step) ?? {};
    for (const { names, show, input, note } of this.#parts) {
      const own = Object.fromEntries(names.map((name) => [name, values[name]]));
      if (!same(own, this.#held[names[0]])) {
        this.#held[names[0]] = structuredClone(own);
        show(values);
      }
      const held = this.#draft.held().find(({ change }) => change.type === "reword" && change.step === this.step && names.some((name) => name in change.values));
      const faults = lesson.faults.filter(({ step, field }) => step === this.step && names.includes(field));
      setText(note, held ? (held.problem ?? _("Not saved: choose above which to keep.")) : faults.map(({ problem }) => problem).join(" "));
      note.classList.toggle("refused", Boolean(held));
      if (note.textContent) note.closest("details")?.setAttribute("open", "");
      input?.setAttribute("aria-invalid", String(Boolean(held)));
      if (names[0] in placeholders) input?.setAttribute("placeholder", placeholders[names[0]]);
    }
  }

  /** @param {string[]} names the first of these fields that it has gets the focus, or else its very first */
  focus(...names) {
    const part = names.map((name) => this.#partFor(name)).find(Boolean) ?? this.#parts[0];
    const candidates = [".ranks button", "textarea", "input, select, button"].flatMap((selector) => findAll(selector, part.frame));
    candidates.find(isLaidOut)?.focus();
  }

  /** @param {string} name */
  frameOf(name) {
    return this.#partFor(name)?.frame;
  }

  /** @param {string} name */
  #partFor(name) {
    return this.#parts.find(({ names }) => names.includes(name));
  }
}

/** @type {(field: Field, control: Control, id: string) => {frame: HTMLElement, note: HTMLElement}} */
function framed({ name, label, hint, unset, control: kind }, { place, input, isLabelled }, id) {
  const advice = element("p", (kind === "number" && unset) || hint || "", { className: "hint", id: `${id}-hint` });
  const note = element("p", "", { className: "fault", id: `${id}-fault`, ariaLive: "polite" });
  const caption = element(input ? "label" : "p", label, { className: "caption", id: `${id}-label`, hidden: isLabelled });
  const frame = element("div", [caption, place, advice, note], { className: "entry" });
  Object.assign(frame.dataset, { name, control: kind });
  if (input) caption.setAttribute("for", (input.id = id));
  else if (!isLabelled) {
    frame.setAttribute("role", "group");
    frame.setAttribute("aria-labelledby", caption.id);
  }
  (input ?? frame).setAttribute("aria-describedby", `${advice.id} ${note.id}`);
  return { frame, note };
}
