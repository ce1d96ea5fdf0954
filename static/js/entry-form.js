/** Sends the page's form to its data-path, and goes to the page that the server names. */

import { post } from "./api.js";
import { find } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (find("form[data-path]"));
let sending = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  const { path = "", rules } = form.dataset;
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  try {
    location.replace((await post(path, { ...fields, rules: rules && JSON.parse(rules) })).page);
  } catch (error) {
    Object.assign(find("#problem"), { hidden: false, textContent: /** @type {Error} */ (error).message });
    sending = false;
  }
});
