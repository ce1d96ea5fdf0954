/** Sends each form to its data-path, once, and loads the page that the server names. */

import { post } from "../../lib/api.js";
import { element, fieldsOf, findAll, showLine } from "../../lib/dom.js";
import { pressGuard } from "../../lib/once.js";
import { askFirst } from "../confirm.js";

/** @import { NextPage } from "webapp/web/pages/entry.py" */

/**
 * A form with data-question, data-detail and data-yes asks first. One with data-with-zone sends the time zone too.
 * @param {HTMLElement} page
 */
export function setUpForms(page) {
  let leaving = false;
  const once = pressGuard((busy) => {
    for (const button of findAll("form[data-path] button", page)) button.setAttribute("aria-disabled", String(busy || leaving));
  });

  /** @type {(form: HTMLFormElement, fields: object) => Promise<boolean>} */
  async function send(form, fields) {
    const problem = problemOf(form);
    problem.hidden = true;
    try {
      /** @type {NextPage} */
      const reply = await post(form.dataset.path ?? "", fields);
      leaving = true;
      load(new URL(reply.page, location.href), form);
    } catch (error) {
      showLine(problem, /** @type {Error} */ (error).message);
      problem.scrollIntoView({ block: "nearest" });
    }
    return leaving;
  }

  page.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { path, question, detail = "", yes = "", withZone } = form.dataset;
    if (!path || leaving) return;
    const fields = fieldsOf(form, event.submitter);
    if (withZone !== undefined) fields.zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (!question) once(() => send(form, fields));
    // The question has a guard of its own.
    else if (await askFirst({ question, detail, yes })) await send(form, fields);
  });
  for (const button of findAll("[data-print]", page)) button.addEventListener("click", () => print());
  // Back may bring the page up as it was left, and out of date.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  focusOnFragment();
}

/** @param {HTMLFormElement} form */
function problemOf(form) {
  /** @type {HTMLElement | null} */
  const own = form.querySelector(".problem");
  return own ?? form.appendChild(element("p", "", { className: "problem", role: "alert" }));
}

/** @type {(address: URL, form: HTMLFormElement) => void} */
function load(address, form) {
  if (address.pathname + address.search !== location.pathname + location.search) return location.assign(address);
  // Firefox would keep what was typed.
  form.reset();
  history.replaceState(null, "", address);
  location.reload();
}

function focusOnFragment() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus();
}
