/** The lesson being edited: what the server has, with this tab's changes on top. */

import { foreseen, newStepId, same, valuesIn } from "./pending.js";
import { Sender } from "./sender.js";

/** @import { Change } from "webapp/lessons/editing/changes.py" */
/** @import { LessonView, StepView } from "webapp/lessons/editing/views.py" */
/** @import { Changed } from "webapp/web/pages/lessons/editor.py" */
/** @import { Pending, Values } from "./pending.js" */

/** @typedef {{isTyped?: boolean, problem?: string}} Manner a value with a problem is kept, but not sent */

/** A longer pause in typing begins a new step of Undo. */
const BURST_MS = 4000;

/** @type {(change: {step: string | null, values: Values}) => string} */
const placeOf = ({ step, values }) => [step, ...Object.keys(values).sort()].join(" ");

export class Draft {
  /** @type {LessonView} */
  lesson;
  /** @type {Map<string, {step: string | null, name: string, typed: unknown, tidied: unknown}>} */
  #asTyped = new Map();
  /** @type {{place: string, revision: number, typed: number} | null} */
  #burst = null;
  /** @type {[from: number, to: number][]} The revisions that other tabs have changed since this one opened. */
  #foreign = [];

  /**
   * @param {string} key
   * @param {LessonView} saved
   * @param {{changed: () => void, refused: (problem: string) => void}} listener
   */
  constructor(key, saved, listener) {
    this.saved = this.lesson = saved;
    /** Whether the last Undo or Redo found that another tab had moved on. */
    this.wasStale = false;
    this.sender = new Sender(`/api/page/lessons/${key}/change`, {
      sending: (entry) => this.#joinBurst(entry),
      answered: (reply, sent) => this.#take(reply, sent),
      refused: listener.refused,
      changed: () => {
        this.lesson = foreseen(this.#savedAsTyped(), this.sender.pending);
        listener.changed();
      },
    });
  }

  /** @param {Pending["held"]} [why] */
  held(why) {
    return this.sender.pending.filter(({ held }) => held && (!why || held === why));
  }

  /** @param {number} revision */
  isForeign(revision) {
    return this.#foreign.some(([from, to]) => from <= revision && revision < to);
  }

  /**
   * @param {string | null} step
   * @param {Values} values
   * @param {Manner} [manner]
   */
  reword(step, values, { isTyped, problem } = {}) {
    const [shown, { pending }] = [valuesIn(this.lesson, step) ?? {}, this.sender];
    let entry = pending.find(({ change }) => change.type === "reword" && placeOf(change) === placeOf({ step, values }));
    if (!entry) {
      const was = [Object.fromEntries(Object.keys(values).map((name) => [name, shown[name]]))];
      const about = this.lesson.steps.find(({ id }) => id === step);
      pending.push((entry = { change: { type: "reword", step, values, was, joins: null }, step: about, unanswered: 0, begun: Date.now() }));
    }
    Object.assign(entry.change, { values });
    entry.typed = isTyped ? Date.now() : undefined;
    if (!entry.held || entry.held === "refused") Object.assign(entry, { held: problem ? "refused" : undefined, problem, mayFitLater: false });
    this.sender.update();
  }

  /**
   * @param {StepView} model
   * @param {string | null} after
   * @returns {string} the new step's id
   */
  add(model, after) {
    const step = { ...model, id: newStepId() };
    this.send({ type: "add", step: step.id, values: step.values, after }, step);
    return step.id;
  }

  /** @param {string} step */
  remove(step) {
    this.giveUp(...this.held().filter((entry) => entry.step?.id === step));
    this.send({ type: "remove", step, was: valuesIn(this.lesson, step) ?? {} });
  }

  /**
   * @param {Change} change
   * @param {StepView} [step]
   */
  send(change, step) {
    this.sender.pending.push({ change, step, unanswered: 0 });
    this.sender.update();
  }

  /** @param {Pending} entry a clash, or words for a step that has gone */
  insist(entry) {
    const { change, step } = entry;
    if (change.type !== "reword") return;
    const theirs = valuesIn(this.saved, change.step);
    if (theirs) change.was = [Object.fromEntries(Object.keys(change.values).map((name) => [name, theirs[name]]))];
    else if (step) {
      const after = this.saved.steps.at(-1)?.id ?? null;
      this.sender.pending.unshift({ change: { type: "add", step: step.id, values: step.values, after }, step, unanswered: 0 });
    }
    for (const each of [entry, ...this.held("gone").filter((other) => other.step?.id === change.step)]) each.held = undefined;
    this.sender.update();
  }

  /** @param {Pending[]} entries */
  giveUp(...entries) {
    this.sender.forget(...entries);
    this.sender.update();
  }

  /** @param {Pending} entry */
  #joinBurst({ change, typed, begun = 0 }) {
    if (change.type !== "reword") return;
    const burst = this.#burst;
    change.joins = typed && burst?.place === placeOf(change) && begun - burst.typed < BURST_MS ? burst.revision : null;
  }

  /** @type {(reply: Changed, sent?: Pending) => void} */
  #take({ outcome, lesson }, sent) {
    const [from, to] = [this.saved.revision, lesson.revision - Number(outcome === "saved")];
    const isForeign = to - from > (sent?.unanswered ?? 0);
    if (isForeign) this.#foreign.push([from, to]);
    this.wasStale ||= outcome === "stale" && (isForeign || !sent?.unanswered);
    this.saved = lesson;
    if (sent?.change.type !== "reword" || (outcome !== "saved" && outcome !== "same")) return;
    const [{ step, values }, place] = [sent.change, placeOf(sent.change)];
    if (outcome === "saved") this.#burst = sent.typed ? { place, revision: lesson.revision, typed: sent.typed } : null;
    for (const [name, typed] of Object.entries(values)) {
      this.#asTyped.set(`${step} ${name}`, { step, name, typed, tidied: valuesIn(lesson, step)?.[name] });
    }
  }

  /** The server tidies what it is sent, and a field must not change under the teacher's fingers for that. */
  #savedAsTyped() {
    const lesson = structuredClone(this.saved);
    for (const [key, { step, name, typed, tidied }] of this.#asTyped) {
      const values = valuesIn(lesson, step);
      if (values && same(values[name], tidied)) values[name] = typed;
      else this.#asTyped.delete(key);
    }
    return lesson;
  }
}
