/** Sends a form to its data-path. The server names the page to go to, or first asks who is at the device. */

import { post } from "../lib/api.js";
import { fieldsOf, find, findAll, showLine } from "../lib/dom.js";
import { pressGuard } from "../lib/once.js";

/** @import { NextPage, WhoIsThis } from "webapp/web/pages/entry.py" */

/** @param {HTMLElement} page */
export function setUpEntryForms(page) {
  const problem = find("#problem", page);
  const once = pressGuard((busy) => {
    for (const button of findAll("form[data-path] button", page)) button.setAttribute("aria-disabled", String(busy));
  });
  let leaving = false;

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement | null} button
   */
  async function send(form, button) {
    const { path = "", rules } = form.dataset;
    const fields = fieldsOf(form, button);
    try {
      /** @type {NextPage | WhoIsThis} */
      const reply = await post(path, { ...fields, rules: rules && JSON.parse(rules) });
      problem.hidden = true;
      if ("who" in reply) {
        find("#who", page).innerHTML = reply.who;
        for (const choice of findAll("#who button", page)) choice.setAttribute("aria-disabled", "true");
        find("#who-question", page).focus();
      } else {
        leaving = true;
        location.replace(reply.page);
      }
      return true;
    } catch (error) {
      showLine(problem, /** @type {Error} */ (error).message);
      problem.scrollIntoView({ block: "nearest" });
      return false;
    }
  }

  page.addEventListener("submit", (event) => {
    if (!leaving) once(() => send(/** @type {HTMLFormElement} */ (event.target), event.submitter));
  });
}
