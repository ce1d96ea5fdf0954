/** The ways to answer, in templates/parts/answer.html: buttons, a number pad or both, and their keys. */

import { element, find, findAll, isLaidOut } from "../../lib/dom.js";
import { onButtonKeys, onKeys } from "../../lib/keys.js";
import { haveMarks, markChoice } from "./mark.js";
import { setUpNumberPad } from "./number-pad.js";

/** @import { Controls, Key } from "webapp/questions/controls.py" */

/** @type {Record<string, string | undefined>} */
const KEYPAD_SHORTCUTS = { 10: "0", undo: "U" };
const GROUP_CLASSES = { choices: "choices", number: "choices", keypad: "keypad", table: "controls" };

export class Answer {
  #place;
  #group;
  #pad;
  #hasShortcuts;
  #inRoom;
  /** @type {Controls | null} */
  #controls = null;
  /** @type {HTMLElement[]} */
  #buttons = [];
  #isOpen = true;
  /** @type {Partial<Record<string, string>>} */
  #whyNot = {};
  #last = { given: "", typed: "" };

  /**
   * @param {HTMLElement} place
   * @param {(given: string, label: string) => unknown} send gets the answer, and what the person knows it as
   * @param {object} [options]
   * @param {HTMLElement} [options.keysIn] gives it shortcuts. They are its own while the focus is in here. While
   *   the focus is in no answer's part of the page, they go to the first answer on show.
   * @param {string} [options.name] keeps its draft apart from those of other answers on the page
   */
  constructor(place, send, { keysIn, name = "answer" } = {}) {
    const give = (/** @type {string} */ given, label = given.trim()) => {
      if (!this.#isOpen) return;
      this.#last = { given, typed: this.#pad.field.value };
      send(given, label);
    };
    this.#place = place;
    this.#group = find(":scope > div", place);
    this.#pad = setUpNumberPad(find(".number-pad", place), name, give);
    this.#hasShortcuts = Boolean(keysIn);
    this.#inRoom = Boolean(place.closest(".classroom"));
    this.#group.addEventListener("click", ({ target }) => {
      const { kind, keys = [] } = this.#controls ?? {};
      const key = keys[this.#buttons.findIndex((button) => button.contains(/** @type {Node} */ (target)))];
      if (key && kind === "number") give(`${this.#pad.field.value} ${key.move}`.trim());
      // A play that is not allowed is sent all the same, so that the reply can say why.
      else if (key && (key.enabled || kind !== "keypad")) give(key.move, key.label);
    });
    if (keysIn) this.#listenForKeys(keysIn);
  }

  /** Where a number is typed, while one is asked for. */
  get field() {
    return this.#controls?.kind === "number" ? this.#pad.field : null;
  }

  /**
   * The buttons that are there are used again, so that the focus stays where it was.
   * @param {Controls | null} controls
   */
  show(controls) {
    const { kind = "choices", keys = [] } = controls ?? {};
    this.#controls = controls;
    this.#place.hidden = !controls;
    find(".number-pad", this.#place).hidden = kind !== "number";
    find(".number-pad .primary", this.#place).hidden = keys.length > 0;
    Object.assign(this.#group, { hidden: !keys.length, className: GROUP_CLASSES[kind] });
    this.#group.classList.toggle("short", keys.length < 4 && keys.every(({ label }) => label.length <= 12));
    this.#group.classList.toggle("wordy", keys.some(({ label }) => label.length > 24));
    this.#group.dataset.count = String(keys.length);
    for (const button of this.#buttons.splice(keys.length)) button.remove();
    keys.forEach((key, at) => {
      this.#buttons[at] ??= this.#group.appendChild(element("button", "", { type: "button" }));
      this.#fill(this.#buttons[at], key, at);
    });
    this.#showDisabled();
  }

  /**
   * Begins a question, with whatever had been typed for it, even before a reload.
   * @param {string} about names the question, and the person if the page can have several
   */
  turnTo(about) {
    for (const button of this.#buttons) button.classList.remove("given");
    this.#pad.turnTo(about);
  }

  /**
   * @param {boolean} isOpen while it is closed, it sends nothing
   * @param {Partial<Record<string, string>>} [whyNot] by move, for those that are not allowed
   */
  setOpen(isOpen, whyNot = {}) {
    this.#isOpen = isOpen;
    this.#whyNot = whyNot;
    this.#pad.field.readOnly = !isOpen;
    for (const key of findAll(".number-pad button", this.#place)) key.ariaDisabled = String(!isOpen);
    this.#showDisabled();
  }

  /**
   * A number's field takes the focus. A button never does, since a stray key would then send it.
   * @param {HTMLElement} [otherwise]
   */
  focus(otherwise) {
    (this.field ?? otherwise)?.focus({ preventScroll: true });
  }

  /** The last answer was not taken. What was typed stays, selected, unless it has been changed since. */
  askAgain() {
    const { field } = this;
    if (field?.value !== this.#last.typed) return;
    field.setAttribute("aria-invalid", "true");
    this.focus();
    const lacksOnlyChoice = this.#buttons.length && /^\s*\d\d?\s*$/.test(this.#last.given);
    if (!lacksOnlyChoice) field.select();
  }

  /** @param {string} given the answer that was marked, which may be another tab's */
  showGiven(given) {
    const chosen = this.#buttons.find((button) => given.split(" ").includes(button.dataset.move ?? ""));
    for (const button of this.#buttons) button.classList.toggle("given", button === chosen);
    this.#pad.field.value = given.replace(chosen?.dataset.move ?? "", "").trim();
    this.#pad.field.removeAttribute("aria-invalid");
  }

  /**
   * For an answer that can still be changed.
   * @param {string | null} [chosen] the one that stands
   * @param {string | null} [unsent] one that is on its way to replace it
   */
  showChosen(chosen, unsent) {
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", String(button.dataset.move === chosen));
      button.classList.toggle("unsent", button.dataset.move === unsent);
    }
  }

  /**
   * @param {HTMLElement} button
   * @param {Key} key
   * @param {number} at
   */
  #fill(button, { move, label, enabled, used, shortcut }, at) {
    const kind = this.#controls?.kind;
    button.className = "button";
    button.classList.toggle("used", used);
    button.classList.toggle("legal", kind === "table" && enabled);
    button.classList.toggle("primary", kind === "table" && move === "bet");
    button.dataset.move = move;
    if (kind === "table") button.dataset.action = move;
    else delete button.dataset.action;
    button.replaceChildren(element("span", label));
    delete button.dataset.letter;
    button.removeAttribute("aria-description");
    const isMarked = this.#inRoom && kind === "choices" && !shortcut && haveMarks(this.#controls?.keys.length ?? 0);
    if (isMarked) markChoice(button, at);
    if (!this.#hasShortcuts) return;
    const printed = kind === "keypad" && (move.length === 1 ? move : KEYPAD_SHORTCUTS[move]);
    const pressed = shortcut || printed || String.fromCharCode("A".charCodeAt(0) + at);
    button.setAttribute("aria-keyshortcuts", pressed);
    const hint = element("kbd", pressed, { ariaHidden: "true" });
    if (shortcut) button.append(hint);
    else if (!printed && !isMarked) button.prepend(hint);
  }

  /** Buttons are marked disabled and stay focusable, so that one can be asked why. */
  #showDisabled() {
    this.#controls?.keys.forEach(({ move, enabled }, at) => {
      const title = this.#whyNot[move] ?? "";
      Object.assign(this.#buttons[at], { title, ariaDisabled: String(!this.#isOpen || !enabled || title !== "") });
    });
  }

  /** @param {HTMLElement} part */
  #listenForKeys(part) {
    const { field } = this.#pad;
    part.toggleAttribute("data-own-keys", true);
    const isOurs = (/** @type {Element} */ focused) => (focused.closest("[data-own-keys], .drop-menu") ?? part) === part;
    // Letters before any digit are being typed out, as in "soft 17".
    onButtonKeys(this.#group, { evenIn: field, onlyIf: (focused) => isOurs(focused) && (focused !== field || /\d/.test(field.value)) });
    onKeys([..."0123456789+-−.,"], () => this.focus(), { passOn: true, onlyIf: (focused) => isOurs(focused) && this.#isOpen && isLaidOut(field) });
  }
}
