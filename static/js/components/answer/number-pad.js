/** The form in templates/parts/answer.html. Phones' own number keyboards have no minus sign. */

import { find, findAll } from "../../lib/dom.js";
import { keepDraft, readDraft } from "../../lib/drafts.js";

/** A teacher's own answer may be as long as −123456.123456. */
const LONGEST = 14;

/**
 * @param {HTMLElement} form
 * @param {string} slot where its draft is kept
 * @param {(typed: string) => void} answer the server reads the text, and may ask again
 */
export function setUpNumberPad(form, slot, answer) {
  const field = /** @type {HTMLInputElement} */ (find("input", form));
  /** The question that the field answers, on a page that has named it. */
  let question = "";
  /**
   * An answer stays on show once it is sent, but the next digit begins another, after `start`.
   * @type {{text: string, start: string} | null}
   */
  let sent = null;

  /**
   * Gives the field what was last typed for this question, even before a reload. For a new question that is nothing.
   * @param {string} about names the question, and the person if the page can have several
   */
  function turnTo(about) {
    if (about === question) return;
    question = about;
    const draft = readDraft(slot, about);
    field.value = draft?.text ?? "";
    edited(draft?.sent ?? null);
  }

  /** @param {string} key */
  function pressKey(key) {
    const start = sent?.text === field.value ? sent.start : null;
    field.value = afterKey(start === null || key === "sign" || key === "erase" ? field.value : start, key);
    // Minus may turn the sent answer round, or begin a new one. The next key tells which.
    edited(start !== null && key === "sign" ? { text: field.value, start: afterKey(start, key) } : null);
  }

  /** @param {typeof sent} stillSent */
  function edited(stillSent) {
    sent = stillSent;
    field.removeAttribute("aria-invalid");
    keep();
  }

  function keep() {
    if (question) keepDraft(slot, question, { text: field.value, sent });
  }

  for (const key of /** @type {HTMLButtonElement[]} */ (findAll("button[value]", form))) {
    key.addEventListener("click", () => field.readOnly || pressKey(key.value));
    // The focus stays in the field, so that Enter still answers.
    key.addEventListener("mousedown", (event) => event.preventDefault());
  }
  field.addEventListener("beforeinput", ({ data }) => {
    if (field.readOnly || sent?.text !== field.value || !/^[\d+\-−.,]/.test(data ?? "")) return;
    field.value = /^[+\-−]/.test(data ?? "") ? "" : sent.start;
  });
  // Whoever moves the caret means to edit.
  field.addEventListener("keydown", ({ key }) => /^(Arrow|Home|End)/.test(key) && (sent = null));
  field.addEventListener("input", () => edited(null));
  form.addEventListener("submit", () => {
    if (!field.readOnly) field.focus({ preventScroll: true });
    sent = { text: field.value, start: "" };
    keep();
    answer(field.value);
  });

  return { field, turnTo };
}

/** @type {(text: string, key: string) => string} */
function afterKey(text, key) {
  if (key === "erase") return text.slice(0, -1);
  if (key === "sign") return /^[-−]/.test(text) ? text.slice(1) : `−${text.replace(/^\+/, "")}`;
  return (text + key).slice(0, LONGEST);
}
