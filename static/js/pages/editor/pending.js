/** Changes that the server does not have yet, and the lesson as it will be once it does. */

/** @import { Change } from "webapp/lessons/editing/changes.py" */
/** @import { LessonView, StepView } from "webapp/lessons/editing/views.py" */

/** @typedef {Record<string, any>} Values */

/**
 * @typedef {object} Pending
 * @property {Change} change
 * @property {StepView} [step] the one that it adds or rewords, which can be brought back from this
 * @property {number} unanswered how often it was sent with no reply
 * @property {number} [begun] when its first key was typed
 * @property {number} [typed] and its last
 * @property {"clash" | "gone" | "refused"} [held] why it waits for the teacher
 * @property {string} [problem] why it was refused
 * @property {boolean} [mayFitLater] the server refused it, as it does while the lesson is full
 */

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(lesson: LessonView, id: string | null) => Values | undefined} */
export const valuesIn = (lesson, id) => (id === null ? lesson.head : lesson.steps.find((step) => step.id === id)?.values);

/** @type {(step: StepView) => string} */
export const titleOf = ({ values, usual_title, kind }) => String(values.title).trim() || String(values.prompt ?? "").trim() || (usual_title ?? kind);

/** Long enough that no step, present or removed, has had it. */
export const newStepId = () => [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {LessonView} saved
 * @param {Pending[]} pending
 */
export function foreseen(saved, pending) {
  const lesson = structuredClone(saved);
  const { steps } = lesson;
  const placeOf = (/** @type {string | null} */ id) => steps.findIndex((step) => step.id === id);
  /** @type {(step: StepView, after: string | null) => void} */
  const put = (step, after) => void steps.splice(after === null ? 0 : placeOf(after) + 1 || steps.length, 0, step);
  for (const { change, step } of structuredClone(pending)) {
    if (!("step" in change)) continue;
    const place = placeOf(change.step);
    if (change.type === "remove" && place >= 0) steps.splice(place, 1);
    if (change.type === "move" && place >= 0) put(steps.splice(place, 1)[0], change.after);
    if (change.type === "add" && place < 0 && step) put(step, change.after);
    if (change.type === "reword") {
      // A step that another tab has removed stays in sight while it has words of ours.
      if (place < 0 && step) steps.push(step);
      Object.assign(valuesIn(lesson, change.step) ?? {}, change.values);
    }
  }
  return lesson;
}
