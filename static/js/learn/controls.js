/** The buttons and the number pad with which a step is answered, and their keys. */

import { element, find, findAll, isCombination, isLaidOut } from "../dom.js";
import { setUpNumberPad } from "../number-pad.js";
import { controlsFor, shortcutOf } from "../shortcuts.js";

/** @import { Controls, Key } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const KEYPAD_SHORTCUTS = { 10: "0", undo: "U" };
/** @type {Record<string, string | undefined>} A presenter's clicker sends the last two. */
const TURNS = { ArrowRight: ".step-on", ArrowLeft: ".step-back", PageDown: ".step-on", PageUp: ".step-back" };

/** @type {HTMLInputElement} */
let field;

/** @param {(move: string) => void} move */
export function onMove(move) {
  field = setUpNumberPad(find(".number-pad"), move);
  find(".answers").addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-move]");
    // The table's buttons are asked even when disabled, so that they can say why.
    if (button instanceof HTMLElement && (button.dataset.action || button.ariaDisabled !== "true")) {
      move(button.dataset.move ?? "");
    }
  });
  document.addEventListener("keydown", press);
}

/** @param {Controls | null} controls */
export function showControls(controls) {
  for (const part of findAll("[data-controls]")) part.hidden = part.dataset.controls !== controls?.kind;
  if (controls?.kind === "table") showTableButtons(controls.keys);
  else if (controls && controls.kind !== "number") showKeys(controls);
}

/** What was typed stays, selected, for another try. */
export function askAgain() {
  field.setAttribute("aria-invalid", "true");
  field.select();
}

/** @param {Key[]} keys */
function showTableButtons(keys) {
  for (const button of findAll("[data-action]")) {
    const key = keys.find(({ move }) => move === button.dataset.move);
    button.hidden = !key;
    button.classList.toggle("legal", Boolean(key?.enabled));
    button.ariaDisabled = String(!key?.enabled);
  }
}

/**
 * The buttons that are there are used again, so that the focus stays where it was.
 * @param {Controls} controls
 */
function showKeys({ kind, keys }) {
  const part = find(`[data-controls=${kind}]`);
  const isShort = keys.every(({ label }) => label.length <= 12);
  part.classList.toggle("in-a-row", isShort && keys.length < 4);
  part.dataset.count = String(keys.length);
  [...part.children].slice(keys.length).forEach((button) => button.remove());
  keys.forEach(({ move, label, enabled, used }, at) => {
    const button = findAll("button", part)[at] ?? part.appendChild(element("button", ""));
    const own = kind === "keypad" && (move.length === 1 ? move : KEYPAD_SHORTCUTS[move]);
    const shortcut = own || String.fromCharCode("A".charCodeAt(0) + at);
    const hint = element("kbd", shortcut, { ariaHidden: "true" });
    button.replaceChildren(...(own ? [] : [hint]), element("span", label));
    Object.assign(button, { className: used ? "button used" : "button", ariaDisabled: String(!enabled) });
    button.dataset.move = move;
    button.setAttribute("aria-keyshortcuts", shortcut);
  });
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (event.repeat || isCombination(event)) return;
  if (target === field || (target instanceof Element && target.closest(".drop-menu"))) return;
  const onNothing = target === document.body || target === find("#step-title");
  const selector = TURNS[key] ?? (key === "Enter" && onNothing ? ".step-on, .legal[data-action=bet]" : "");
  const button = (selector ? findAll(selector) : controlsFor(shortcutOf(event))).find(isLaidOut);
  if (!button) return;
  event.preventDefault();
  button.click();
}
