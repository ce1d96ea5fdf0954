/** Sends changes one at a time, again and again until each is answered. They are kept in the tab meanwhile. */

import { post, Refusal } from "../../lib/api.js";
import { wait } from "../../lib/dom.js";
import { keepDraft, readDraft } from "../../lib/drafts.js";
import { _, language } from "../../lib/language.js";
import { same } from "./pending.js";

/** @import { Changed } from "webapp/web/pages/lessons/editor.py" */
/** @import { Pending } from "./pending.js" */

/**
 * @typedef {object} Listener
 * @property {(entry: Pending) => void} sending
 * @property {(reply: Changed, sent?: Pending) => void} answered `sent` is the entry as it was when it left
 * @property {(problem: string) => void} refused for a change that has no field to show it beside
 * @property {() => void} changed
 */

const WHILE_TYPING_MS = 600;
const RETRY_MS = 2000;
const PATIENCE_MS = 10_000;
const MOST_REMEMBERED = 20;

export class Sender {
  /** @type {Pending[]} */
  pending;
  /** Why the last try got no answer. */
  failure = "";
  #path;
  #listener;
  #isSending = false;
  #wantsNews = false;
  /** @type {number | undefined} */
  #timer;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.pending = readDraft("changes", path) ?? [];
  }

  get next() {
    return this.pending.find(({ held }) => !held);
  }

  /** Call it after any change to `pending`. */
  update() {
    keepDraft("changes", this.#path, this.pending);
    const { next } = this;
    if (!next) this.failure = "";
    if (next || this.#wantsNews) {
      const isTyping = next?.typed && !this.#waiting.length;
      this.#timer ??= setTimeout(() => this.#send(), this.failure ? RETRY_MS : isTyping ? WHILE_TYPING_MS : 0);
    }
    if (!this.#isSending && (!next || this.failure)) for (const resolve of this.#waiting.splice(0)) resolve();
    this.#listener.changed();
  }

  catchUp() {
    this.#wantsNews = true;
    this.#send();
  }

  /** @returns {Promise<void>} once all that can be sent has been, or a try has failed */
  flush() {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#send();
    });
  }

  /** For a page that is going, and will hear no reply. Only words are sent, since their order does not matter. */
  sendLastWords() {
    for (const entry of this.pending.filter(({ change, held }) => change.type === "reword" && !held)) {
      const body = JSON.stringify({ change: this.#leaving(entry).change });
      const headers = { "Content-Type": "application/json" };
      fetch(`${this.#path}?lang=${language}`, { method: "POST", headers, body, keepalive: true }).catch(() => {});
    }
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isSending) return;
    const entry = this.next;
    if (!entry && !this.#wantsNews) return this.update();
    const sent = entry && this.#leaving(entry);
    this.#isSending = true;
    this.#wantsNews = false;
    try {
      /** @type {Changed} */
      const reply = await Promise.race([post(this.#path, { change: sent?.change ?? null }), giveUp()]);
      this.failure = "";
      if (entry && sent) this.#settle(entry, sent, reply);
      this.#listener.answered(reply, sent);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.failure = error instanceof Refusal ? "" : message;
      if (entry && sent && error instanceof Refusal) this.#refuse(entry, sent, message);
    }
    this.#isSending = false;
    this.update();
  }

  /** @param {Pending} entry */
  #leaving(entry) {
    this.#listener.sending(entry);
    const [sent, { change }] = [structuredClone(entry), entry];
    entry.unanswered += 1;
    // It may arrive without our hearing so, and must then not be taken for another tab's work.
    if (change.type === "reword" && !same(change.was.at(-1), change.values)) {
      change.was = [change.was[0], ...[...change.was.slice(1), change.values].slice(1 - MOST_REMEMBERED)];
    }
    keepDraft("changes", this.#path, this.pending);
    return sent;
  }

  /** @type {(entry: Pending, sent: Pending, reply: Changed) => void} */
  #settle(entry, sent, { outcome }) {
    entry.unanswered = 0;
    for (const other of this.pending) {
      if (outcome === "saved" && other.mayFitLater) Object.assign(other, { held: undefined, problem: undefined, mayFitLater: false });
    }
    if (outcome === "clash" || outcome === "gone") entry.held = outcome;
    else if (!isReworded(entry, sent)) this.forget(entry);
    else if (entry.change.type === "reword" && sent.change.type === "reword") entry.change.was = [sent.change.values];
  }

  /** @type {(entry: Pending, sent: Pending, problem: string) => void} */
  #refuse(entry, sent, problem) {
    entry.unanswered = sent.unanswered;
    if (entry.change.type !== "reword") {
      this.forget(entry);
      this.#listener.refused(problem);
      this.#wantsNews = true;
    } else if (!isReworded(entry, sent)) Object.assign(entry, { held: "refused", problem, mayFitLater: true });
  }

  /** @param {Pending[]} entries */
  forget(...entries) {
    this.pending = this.pending.filter((entry) => !entries.includes(entry));
  }
}

/** @type {(entry: Pending, sent: Pending) => boolean} whether typing went on while it was on its way */
const isReworded = ({ change }, { change: sent }) => "values" in change && "values" in sent && !same(change.values, sent.values);

/** A line that has died may never say so. */
async function giveUp() {
  await wait(PATIENCE_MS);
  throw new Error(_("The server cannot be reached. Check that it is running, and try again."));
}
