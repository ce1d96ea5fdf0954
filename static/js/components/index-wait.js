/** Waits for a generated list of index plays. The server makes it for as long as the page keeps asking. */

import { postQuietly, Refusal } from "../lib/api.js";
import { find, handOverFocus, setText, wait } from "../lib/dom.js";
import { pressesOnce } from "../lib/once.js";

/** Keeps far below the rate limit, however soon the server answers. */
const ASK_EVERY_MS = 250;
const LINE_IS_DEAD_MS = 12_000;

export class IndexWait {
  /** @type {{rules: object, system: string, settle: (isMade: boolean) => void} | null} */
  #wanted = null;
  /** Rises with every start and stop, so that a late answer is dropped. */
  #turn = 0;

  /**
   * @param {HTMLElement} place from the macro in templates/parts/index_wait.html
   * @param {() => void} [onStop] for a page that has more to do when Stop is pressed
   */
  constructor(place, onStop = () => {}) {
    this.place = place;
    pressesOnce(find("button", place), () => {
      if (place.dataset.state !== "working") return this.#resume();
      this.#stop();
      onStop();
    });
    addEventListener("online", () => place.dataset.state === "failed" && this.#resume());
  }

  /**
   * A list that is kept shows nothing. After Stop or a failure it offers to go on, and the promise stays open.
   * @param {object} rules
   * @param {string} system
   * @param {boolean} [isStopped] begins as after Stop
   * @returns {Promise<boolean>} true once the list is there, and false if `cancel` or another call came first
   */
  until(rules, system, isStopped = false) {
    this.#wanted?.settle(false);
    return new Promise((settle) => {
      this.#wanted = { rules, system, settle };
      if (isStopped) this.#stop();
      else if (this.place.hidden) this.#poll();
      else this.#resume();
    });
  }

  cancel() {
    this.#end(false);
  }

  #stop() {
    this.#turn++;
    this.#show("stopped");
  }

  #resume() {
    this.#show("working");
    this.#poll();
  }

  async #poll() {
    const turn = ++this.#turn;
    while (this.#wanted && turn === this.#turn) {
      const pause = wait(ASK_EVERY_MS);
      const outcome = await this.#ask(this.#wanted).catch((/** @type {Error} */ error) => error);
      if (turn !== this.#turn) return;
      if (outcome instanceof Error) return this.#fail(outcome);
      if (outcome.progress === 1) return this.#end(true);
      this.#show("working", outcome.progress);
      await pause;
    }
  }

  /**
   * @param {{rules: object, system: string}} wanted
   * @returns {Promise<{progress: number} | Error>}
   */
  #ask({ rules, system }) {
    /** @type {Promise<{progress: number}>} */
    const answer = postQuietly("/api/page/indices/progress", { rules, system });
    return Promise.race([answer, wait(LINE_IS_DEAD_MS).then(() => new Error(this.place.dataset.silent))]);
  }

  /** @param {Error} error */
  #fail(error) {
    this.#show("failed");
    setText(find("p", this.place), error.message);
    find("button", this.place).hidden = error instanceof Refusal;
  }

  /** @param {boolean} isMade */
  #end(isMade) {
    this.#turn++;
    handOverFocus(this.place, this.place.parentElement ?? document.body);
    this.place.hidden = true;
    delete this.place.dataset.state;
    this.#wanted?.settle(isMade);
    this.#wanted = null;
  }

  /**
   * @param {"working" | "stopped" | "failed"} state
   * @param {number} [progress]
   */
  #show(state, progress = 0) {
    const { place } = this;
    const button = find("button", place);
    place.hidden = button.hidden = false;
    place.dataset.state = state;
    setText(find("p", place), place.dataset[state] ?? "");
    setText(button, place.dataset[{ working: "stop", stopped: "resume", failed: "retry" }[state]] ?? "");
    find("progress", place).setAttribute("value", String(progress));
  }
}
