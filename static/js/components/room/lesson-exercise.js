/** A lesson's exercise on the room's stage: a question's board, or one person's work, move by move. */

import { watcher } from "../../lib/changes.js";
import { clone, find, findAll, setText, wait } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce, SETTLE_MS } from "../../lib/once.js";
import { whileWaiting } from "../../lib/waiting.js";
import { Exercise } from "../exercise/exercise.js";
import { keepFitted } from "./fit.js";

/** @import { Board, Screen } from "webapp/exercises/screen.py" */
/** @import { WorkView } from "webapp/classroom/room/messages.py" */
/** @typedef {{step: number, turn: number, move: string | null}} Move a move of null starts the exercise again */
/** @typedef {{send: (move: Move) => Promise<unknown>, student?: string}} Mover whoever may work it on this page */

export class LessonExercise {
  #mover;
  #place;
  #exercise;
  #boardChanged = watcher();
  #screenChanged = watcher();
  /** @type {WorkView | null} */
  #latest = null;
  /** @type {{step: number, turn: number, mayMove: boolean} | null} */
  #drawn = null;
  #busy = 0;
  /** @type {((value?: unknown) => void) | null} */
  #endWait = null;

  /**
   * @param {HTMLElement} scene
   * @param {Mover | null} mover
   */
  constructor(scene, mover) {
    this.#mover = mover;
    this.#place = scene.appendChild(clone("lesson-exercise"));
    // The teacher's letter keys run the lesson.
    this.#exercise = new Exercise(this.#place, mover && ((move) => this.#press(move)), { hasKeys: Boolean(mover?.student) });
    // A phone scrolls instead.
    if (!scene.closest(".student")) findAll(".board, .words", this.#place).forEach(keepFitted);
    pressesOnce(find(".start-again", this.#place), () => this.#press(null));
  }

  /** @param {Board} board */
  showBoard(board) {
    this.putAway();
    if (this.#boardChanged(board)) this.#exercise.showBoard(board);
  }

  /**
   * The last screen stays until the next has been worked out.
   * @param {WorkView} work
   * @param {{title: string, mayMove: boolean, note: string}} how
   */
  showWork(work, { title, mayMove, note }) {
    const { step, turn, screen, failed } = (this.#latest = work);
    const before = this.#drawn?.step === step && this.#drawn.mayMove === mayMove ? this.#drawn : null;
    this.#boardChanged(null);
    this.#place.hidden = !screen && !before;
    this.#showWait(!screen, failed);
    setText(find(".work-note", this.#place), note);
    const isNews = screen && this.#screenChanged(screen);
    if (screen && before?.turn !== turn) this.#draw({ ...work, screen, mayMove }, title, before?.turn === turn - 1 && work.has_moves);
    else if (isNews) this.#exercise.update(screen).catch(reportError);
    this.#showBusy();
  }

  putAway() {
    this.#latest = this.#drawn = null;
    this.#place.hidden = false;
    this.#showWait(false, false);
    this.#showBusy();
  }

  /**
   * @param {WorkView & {screen: Screen, mayMove: boolean}} work
   * @param {string} title
   * @param {boolean} follows whether a move made it of the screen on show
   */
  #draw(work, title, follows) {
    const screen = work.mayMove ? work.screen : { ...work.screen, controls: null };
    const hadFocus = this.#place.contains(document.activeElement);
    this.#drawn = work;
    this.#whileBusy(async () => {
      const keepsKeypad = await this.#exercise.show(screen, { title, about: `${this.#mover?.student} ${work.step} ${work.turn}`, follows });
      find(".start-again", this.#place).hidden = !(work.mayMove && work.can_repeat && screen.done);
      if (keepsKeypad) return;
      if (hadFocus || this.#mover?.student) this.#exercise.answer?.focus(this.#exercise.title);
      // A second tap this soon after the buttons have changed was aimed at the old ones.
      if (follows) await wait(SETTLE_MS);
    });
  }

  /** @param {string | null} move */
  #press(move) {
    if (!this.#drawn?.mayMove || this.#isBusy()) return;
    const { step, turn } = this.#drawn;
    this.#whileBusy(async () => this.#mover?.send({ step, turn, move }));
  }

  /** @param {() => Promise<unknown>} work */
  async #whileBusy(work) {
    this.#busy++;
    this.#showBusy();
    await work().catch(reportError);
    this.#busy--;
    this.#showBusy();
  }

  #showBusy() {
    this.#place.ariaBusy = String(this.#isBusy());
    this.#exercise.setBusy(this.#isBusy());
  }

  #isBusy() {
    return this.#busy > 0 || this.#latest?.turn !== this.#drawn?.turn;
  }

  /**
   * @param {boolean} isWaiting
   * @param {boolean} hasFailed
   */
  #showWait(isWaiting, hasFailed) {
    const failure = _("The figures could not be worked out. No move is lost, and the room keeps trying.");
    const line = find(".work-failure", /** @type {HTMLElement} */ (this.#place.parentElement));
    if (hasFailed || !isWaiting) setText(line, hasFailed ? failure : "");
    if (isWaiting && !this.#endWait) whileWaiting(new Promise((resolve) => (this.#endWait = resolve)), _("Working out the figures…"));
    if (isWaiting) return;
    this.#endWait?.();
    this.#endWait = null;
  }
}
