/** A student's latest answer or move, from the press until the room has taken it or its refusal has been read. */

import { keepDraft, readDraft } from "../../lib/drafts.js";

/** @import { Send } from "../../components/room/connection.js" */

/**
 * @template Given
 * @typedef {Given & {state: "sending" | "waiting" | "refused", reason?: string}} Unsent `reason` says why it was refused
 */

/** After one of these refusals it waits, and is sent again. */
const TEMPORARY = ["offline", "paused"];

/** @template {object} Given */
export class Outbox {
  /**
   * Takes up what this student left before a reload, or before another pupil had the tablet.
   * @param {string} name
   * @param {string} student
   * @param {(given: Given) => ReturnType<Send>} send
   * @param {() => void} onChange
   */
  constructor(name, student, send, onChange) {
    this.student = student;
    this.slot = `${name}.${student}`;
    this.send = send;
    this.onChange = onChange;
    /** @type {Unsent<Given> | null} */
    this.unsent = readDraft(this.slot, student);
    if (this.unsent?.state === "sending") this.unsent.state = "waiting";
  }

  /** @param {Given} given replaces any earlier one. The room takes the same one only once. */
  async post(given) {
    /** @type {Unsent<Given>} */
    const sending = { ...given, state: "sending" };
    this.#hold(sending);
    const reply = await this.send(given);
    if (this.unsent !== sending) return;
    if (reply.type !== "refused") this.clear();
    else if (TEMPORARY.includes(reply.code)) this.#hold({ ...given, state: "waiting" });
    else this.#hold({ ...given, state: "refused", reason: reply.message });
  }

  clear() {
    this.#hold(null);
  }

  /** @param {Unsent<Given> | null} unsent */
  #hold(unsent) {
    this.unsent = unsent;
    keepDraft(this.slot, this.student, unsent);
    this.onChange();
  }
}
