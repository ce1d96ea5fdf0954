/** Asks before something that cannot be undone. */

import { element, wait } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { pressGuard, SETTLE_MS } from "../lib/once.js";

/**
 * @param {{question: string, detail: string, yes: string, no?: string, more?: HTMLElement}} words `detail` says what
 *   would be lost, `more` may list it, and `yes` names the deed
 * @returns {Promise<boolean>} false for the safe choice and for Escape, and while another question is open
 */
export async function askFirst({ question, detail, yes, no = _("Cancel"), more }) {
  if (document.querySelector(".ask-first")) return false;
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", "", { className: "ask-first", role: "alertdialog" }));
  const safe = element("button", no, { type: "button", className: "button", autofocus: true });
  const risky = element("button", yes, { type: "button", className: "button danger" });
  const choices = element("div", [safe, risky]);
  dialog.append(element("h2", question, { id: "ask-first-question" }), element("p", detail, { id: "ask-first-detail" }), choices);
  if (more) choices.before(more);
  dialog.setAttribute("aria-labelledby", "ask-first-question");
  dialog.setAttribute("aria-describedby", "ask-first-detail");

  const once = pressGuard();
  // The page must not act on a click behind the question.
  dialog.addEventListener("click", (event) => event.stopPropagation());
  // Nor may the second half of a double click take the focus from the safe choice.
  dialog.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  for (const button of [safe, risky]) {
    // The rest of the press that opened the question must not answer it.
    button.ariaDisabled = "true";
    wait(SETTLE_MS).then(() => (button.ariaDisabled = null));
    button.addEventListener("click", ({ detail: clicks }) => {
      if (!button.ariaDisabled && clicks < 2) once(() => dialog.close(button === risky ? "yes" : ""));
    });
  }
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "yes";
}
