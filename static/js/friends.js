/** Takes a name, and opens or joins a shared table. */

import { post } from "./api.js";
import { find } from "./dom.js";

const form = find(".seating");
const name = /** @type {HTMLInputElement} */ (find("[name=name]"));
let sending = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  const { path = "", rules } = form.dataset;
  try {
    location.replace((await post(path, { name: name.value, rules: rules && JSON.parse(rules) })).page);
  } catch (error) {
    Object.assign(find("#problem"), { hidden: false, textContent: /** @type {Error} */ (error).message });
    sending = false;
  }
});
