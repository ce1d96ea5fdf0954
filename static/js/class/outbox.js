/** A student's latest answer, from the press until the room has taken it or its refusal has been read. */

import { keepDraft, readDraft } from "../drafts.js";

/** @import { Send } from "./types.js" */

/**
 * @typedef {object} Unsent
 * @property {number} question
 * @property {string} answer
 * @property {string} label the answer, as the student knows it
 * @property {"sending" | "waiting" | "refused"} state
 * @property {string} [reason] for the refusal
 */

/** These refusals pass, so the answer waits for them to. */
const PASSING = ["offline", "paused"];

export class Outbox {
  /**
   * Takes up what this student left before a reload, or before another pupil had the tablet.
   * @param {string} student
   * @param {Send} send
   * @param {() => void} onChange
   */
  constructor(student, send, onChange) {
    this.student = student;
    this.slot = `answer.${student}`;
    this.send = send;
    this.onChange = onChange;
    /** @type {Unsent | null} */
    this.unsent = readDraft(this.slot, student);
    if (this.unsent?.state === "sending") this.unsent.state = "waiting";
  }

  /** @param {Omit<Unsent, "state">} given replaces any earlier one. The room takes the same answer only once. */
  async post(given) {
    /** @type {Unsent} */
    const sending = { ...given, state: "sending" };
    this.#hold(sending);
    const reply = await this.send({ action: "answer", question: given.question, answer: given.answer });
    if (this.unsent !== sending) return;
    if (reply.type !== "refused") this.clear();
    else if (PASSING.includes(reply.code)) this.#hold({ ...given, state: "waiting" });
    else this.#hold({ ...given, state: "refused", reason: reply.message });
  }

  clear() {
    this.#hold(null);
  }

  /** @param {Unsent | null} unsent */
  #hold(unsent) {
    this.unsent = unsent;
    keepDraft(this.slot, this.student, unsent);
    this.onChange();
  }
}
