/** Naming the room, and saving what it did as a lesson. */

import { pageOpener } from "../../components/next-page.js";
import { setUpTabTitle } from "../../components/room/tab-title.js";
import { post } from "../../lib/api.js";
import { find, findAll, setText, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressGuard } from "../../lib/once.js";

/** @import { RoomName } from "webapp/web/pages/teaching.py" */

/**
 * @param {HTMLElement} main
 * @param {string} roomId
 */
export function setUpNaming(main, roomId) {
  const form = find(".naming", main);
  const field = /** @type {HTMLInputElement} */ (find("input", form));
  const [news, problem] = [find("[role=status]", form), find("[role=alert]", form)];
  const [announce, once] = [setUpTabTitle(roomId), pressGuard()];

  async function save() {
    for (const line of [news, problem]) setText(line, "");
    try {
      /** @type {RoomName} */
      const { name } = await post(`/api/page/rooms/${roomId}/name`, { name: field.value });
      field.value = name ?? "";
      announce(name);
      showLine(find(".room-name", main), name ?? "");
      setText(news, name ? _("The name is saved.") : _("The room has no name."));
    } catch (error) {
      setText(problem, /** @type {Error} */ (error).message);
    }
    field.setAttribute("aria-invalid", String(Boolean(problem.textContent)));
    // Saving the same name twice does no harm, so a correction may follow at once.
    return false;
  }

  form.addEventListener("submit", () => once(save));
  field.addEventListener("input", () => setText(news, ""));
}

/**
 * @param {HTMLElement} main
 * @param {string} roomId
 */
export function setUpSaving(main, roomId) {
  const open = pageOpener(findAll(".saving button", main));
  for (const place of findAll(".saving", main)) {
    find("button", place).addEventListener("click", () => open(`/api/page/rooms/${roomId}/lesson`, {}, find("[role=alert]", place)));
  }
}
