/** Shows the names that the server finds in a pasted list, before any is added. */

import { post } from "../../lib/api.js";
import { find, showLine } from "../../lib/dom.js";

/** @import { ListPreview } from "webapp/web/pages/classes/roster.py" */

/** @param {HTMLElement} section */
export function setUpPasting(section) {
  const form = find(".pasting", section);
  /** @type {HTMLTextAreaElement} */
  const field = find("textarea", form);
  const problem = find(".problem", form);
  const preview = find(".list-preview", section);
  const { preview: path = "", longest, tooLong } = form.dataset;
  /** Only the answer to the latest request is shown. */
  let latest = 0;
  /** @type {Record<string, unknown>} */
  let choices = {};

  /** @param {string} focus the id of what gets the focus afterwards */
  async function check(focus) {
    const own = ++latest;
    preview.setAttribute("aria-busy", "true");
    try {
      // A proxy would refuse it without saying why.
      if (field.value.length > Number(longest)) throw new Error(tooLong);
      /** @type {ListPreview} */
      const { markup } = await post(path, { text: field.value, ...choices });
      if (own !== latest) return;
      problem.hidden = true;
      preview.innerHTML = markup;
      preview.removeAttribute("aria-busy");
      document.getElementById(focus)?.focus();
      // The names and their button may lie below the window. A tick leaves the page where it is.
      if (!focus.startsWith("choice")) preview.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (own !== latest) return;
      forget();
      showLine(problem, /** @type {Error} */ (error).message);
    }
  }

  function forget() {
    latest += 1;
    choices = {};
    preview.replaceChildren();
    problem.hidden = true;
  }

  form.addEventListener("submit", () => check("found"));
  field.addEventListener("input", (event) => {
    forget();
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") check("");
  });
  preview.addEventListener("change", ({ target }) => {
    const { id, name, checked, form: ticked } = /** @type {HTMLInputElement} */ (target);
    if (name === "columns") choices.columns = new FormData(ticked ?? undefined).getAll(name).map(Number);
    // A row that is read the other way has other columns.
    else choices = { ...(name === "is_across" ? {} : choices), [name]: checked };
    check(id);
  });
}
