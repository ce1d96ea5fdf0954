/** Sends a form to its data-path. The server names the page to go to, or first asks who is at the device. */

import { post } from "./api.js";
import { find, findAll } from "./dom.js";
import { pressGuard } from "./once.js";

const problem = find("#problem");
const once = pressGuard((busy) => {
  for (const button of findAll("form[data-path] button")) button.setAttribute("aria-disabled", String(busy));
});
let leaving = false;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const { path = "", rules } = form.dataset;
  const fields = Object.fromEntries(new FormData(form, button));
  try {
    const { page, who } = await post(path, { ...fields, rules: rules && JSON.parse(rules) });
    problem.hidden = true;
    if (who) {
      find("#who").innerHTML = who;
      for (const choice of findAll("#who button")) choice.setAttribute("aria-disabled", "true");
      find("#who-question").focus();
    } else {
      leaving = true;
      location.replace(page);
    }
    return true;
  } catch (error) {
    Object.assign(problem, { hidden: false, textContent: /** @type {Error} */ (error).message });
    return false;
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!leaving) once(() => send(/** @type {HTMLFormElement} */ (event.target), event.submitter));
});
