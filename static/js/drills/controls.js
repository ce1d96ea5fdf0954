/** The answer buttons, the number pad, the button that goes on, and their keys. */

import { find, findAll, isCombination, setText } from "../dom.js";
import { setUpNumberPad, turnPadTo } from "../number-pad.js";
import { pressGuard, takePress } from "../once.js";
import { shortcutOf } from "../shortcuts.js";

const goButton = find(".go");
const choices = findAll("[data-answer]");
const pad = /** @type {HTMLElement | null} */ (document.querySelector(".number-pad"));
/** @type {HTMLInputElement | null} */
let field = null;
/** @type {(() => void) | null} */
let goOn = null;
let quickPresses = "none";
const settling = { feedback: false, go: false };

const canGo = () => !settling.feedback && (!settling.go || quickPresses === "any");
const showGo = () => goButton.setAttribute("aria-disabled", String(!goOn || !canGo()));

/** @param {keyof typeof settling} name */
function guard(name) {
  return pressGuard((busy) => {
    settling[name] = busy;
    showGo();
  });
}

/** Until feedback has been on show for a moment, nothing goes on from it. */
const answerOnce = guard("feedback");
/** The one button reads Next, Start, Pause and Resume in turn, so a repeat would do the next thing. */
const goOnce = guard("go");

/** @param {(given: string) => Promise<boolean>} send false if there is no feedback to read */
export function listenForAnswers(send) {
  const answer = (/** @type {string} */ given) => answerOnce(() => send(given));
  field = pad && setUpNumberPad(pad, answer);
  for (const button of choices) {
    button.addEventListener("click", () => answer(`${field?.value ?? ""} ${button.dataset.answer}`.trim()));
  }
  goButton.addEventListener("click", go);
  document.addEventListener("keydown", press);
}

/**
 * Buttons are marked disabled and stay focusable, so that one can be asked why.
 * @param {boolean} open
 * @param {Record<string, string>} [whyNot]
 */
export function takeAnswers(open, whyNot = {}) {
  for (const button of findAll("[data-answer], .number-pad button")) {
    button.title = whyNot[button.dataset.answer ?? ""] ?? "";
    button.setAttribute("aria-disabled", String(!open || button.title !== ""));
  }
  if (!field) return;
  field.readOnly = !open;
  if (open) field.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {(() => void) | null} action null disables the button
 * @param {"none" | "keys" | "any"} [hurry] which presses count twice when they come twice, to turn cards quickly
 */
export function offerToGo(label, action, hurry = "none") {
  goOn = action;
  quickPresses = hurry;
  setText(find("span", goButton), label);
  showGo();
  if (action) goButton.focus({ preventScroll: true });
}

/** @param {string} id of a question, which gets back whatever had been typed for it */
export function turnTo(id) {
  for (const button of choices) button.classList.remove("given");
  if (field) turnPadTo(id);
}

/** @param {string} given the answer that was marked */
export function showGiven(given) {
  const chosen = choices.find((button) => given.split(" ").includes(button.dataset.answer ?? ""));
  for (const button of choices) button.classList.toggle("given", button === chosen);
  if (!field) return;
  field.value = given.replace(chosen?.dataset.answer ?? "", "").trim();
  field.removeAttribute("aria-invalid");
}

/** @param {boolean} retype false keeps what was typed, to be added to */
export function refuseTyped(retype) {
  field?.setAttribute("aria-invalid", "true");
  field?.focus({ preventScroll: true });
  if (retype) field?.select();
}

/** @param {UIEvent} event a click counts its presses in `detail`, and a key does not */
function go({ detail: clicks }) {
  if (!goOn || !canGo()) return;
  if (quickPresses === "none") return void goOnce(goOn);
  if (quickPresses === "keys" && clicks) takePress();
  goOn();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (isCombination(event) || !(target instanceof Element)) return;
  if (target.closest("dialog")) return;
  // Letters before any digit are being typed out, as in "soft 17".
  const spelling = target === field && !/\d/.test(field.value);
  const letter = spelling ? "" : shortcutOf(event, field);
  const choice = choices.find((button) => button.getAttribute("aria-keyshortcuts") === letter);
  const goes = key === "Enter" || key === " ";
  if (event.repeat && (goes || choice)) {
    event.preventDefault();
  } else if (choice) {
    event.preventDefault();
    choice.click();
  } else if (goes && goOn && !target.closest("a, button")) {
    event.preventDefault();
    go(event);
  } else if (/^[\d+\-−.,]$/.test(key) && field && !field.readOnly) {
    field.focus({ preventScroll: true });
  }
}
