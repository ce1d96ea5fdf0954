/** One exercise, in templates/parts/exercise.html: its stage, the teacher's words and the ways to answer. */

import { element, find, findAll, setText } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { takePress } from "../../lib/once.js";
import { Answer } from "../answer/answer.js";
import { setUpStage } from "./stage.js";

/** @import { Board, Feedback, Screen } from "webapp/exercises/screen.py" */

export class Exercise {
  #place;
  #onMove;
  #showBoard;
  /** @type {Screen | null} */
  #screen = null;
  #isBusy = false;
  /** @type {string[]} Keys of a keypad that were pressed while the last was on its way. */
  #ahead = [];

  /**
   * @param {HTMLElement} place
   * @param {((move: string) => unknown) | null} onMove null for one that is only looked at, and shows no controls
   * @param {object} [options]
   * @param {string} [options.name] keeps its draft apart from those of other exercises on the page
   * @param {boolean} [options.hasKeys] false on a page whose shortcuts are taken
   */
  constructor(place, onMove, { name = "exercise", hasKeys = true } = {}) {
    this.#place = place;
    this.#onMove = onMove;
    this.#showBoard = setUpStage(find(".exercise-stage", place));
    this.title = find(".step-title", place);
    this.answer = onMove && new Answer(find(".answering", place), (move) => this.#press(move), { keysIn: hasKeys ? place : undefined, name });
    const deal = () => findAll(".legal[data-move=bet]", place).find((button) => button.offsetParent);
    onKeys(["Enter"], () => deal()?.click(), { onlyIf: (focused) => this.hasIdleFocus(focused) && deal() });
  }

  get isOnKeypad() {
    return this.#screen?.controls?.kind === "keypad";
  }

  /**
   * @param {Screen} screen
   * @param {object} step
   * @param {string} step.title
   * @param {string} step.about names the moment, and the person if the page can have several, for what is being typed
   * @param {boolean} [step.follows] a move made it of the screen on show, so the cards move
   * @returns {Promise<boolean>} whether the same keypad goes on, and so should keep the focus
   */
  async show(screen, { title, about, follows = false }) {
    const before = follows ? this.#screen : null;
    const keepsKeypad = follows && this.isOnKeypad && screen.controls?.kind === "keypad";
    this.#screen = screen;
    // The words wait for the cards, so that they never tell what has yet to be seen.
    await this.#showBoard(screen.board, before?.board ?? null);
    if (!keepsKeypad) this.dropKeysAhead();
    if (this.#screen !== screen) return keepsKeypad;
    this.#place.classList.remove("bare");
    this.#place.classList.toggle("answered", screen.done);
    this.#place.classList.toggle("asks", Boolean(screen.prompt));
    setText(this.title, title);
    find(".words", this.#place).setAttribute("aria-label", title);
    this.#showWords(screen);
    this.answer?.show(screen.controls);
    this.answer?.turnTo(about);
    return keepsKeypad;
  }

  /**
   * For a screen that others have added to. The buttons and the focus are left alone.
   * @param {Screen} screen
   */
  async update({ board, prompt, feedback }) {
    if (!this.#screen) return;
    const hasNewWords = JSON.stringify([prompt, feedback]) !== JSON.stringify([this.#screen.prompt, this.#screen.feedback]);
    Object.assign(this.#screen, { board, prompt, feedback });
    // A screen reader speaks the words whenever they are written.
    if (hasNewWords) this.#showWords(this.#screen);
    await this.#showBoard(board, null);
  }

  /** @param {boolean} isBusy while it is, no move is made, but a keypad's keys wait their turn */
  setBusy(isBusy) {
    this.#isBusy = isBusy;
    if (isBusy) return;
    const next = this.#ahead.shift();
    if (next && this.#screen?.controls?.keys.some(({ move, enabled }) => move === next && enabled)) this.#onMove?.(next);
    else this.dropKeysAhead();
  }

  dropKeysAhead() {
    this.#ahead = [];
  }

  /** @param {Board} board fills the whole place, with no words and no controls */
  showBoard(board) {
    this.#screen = null;
    this.#place.classList.add("bare");
    return this.#showBoard(board, null);
  }

  /** Whether the focus is on no control, so that Enter is free. */
  hasIdleFocus(/** @type {Element} */ focused) {
    return focused === this.title || focused === document.body;
  }

  /** @param {Screen} screen */
  #showWords(screen) {
    setText(find(".task", this.#place), screen.prompt ?? "");
    find(".feedback", this.#place).replaceChildren(...(screen.feedback ? feedbackLines(screen.feedback) : []));
    find(".feedback", this.#place).classList.toggle("looks-back", screen.feedback?.looks_back ?? false);
  }

  /** @param {string} move */
  #press(move) {
    // On a keypad, the same key twice is two cards.
    if (!this.isOnKeypad) takePress();
    if (!this.#isBusy) this.#onMove?.(move);
    else if (this.isOnKeypad) this.#ahead.push(move);
  }
}

/** @param {Feedback} feedback */
function feedbackLines({ lines, verdict, misconception }) {
  const shown = lines.map((line) => element("p", line));
  if (verdict) shown[0].dataset.verdict = verdict;
  if (!misconception) return shown;
  const myth = element("p", [element("b", _("Myth")), " ", element("q", misconception.name)], { className: "misconception" });
  return [...shown, myth];
}
