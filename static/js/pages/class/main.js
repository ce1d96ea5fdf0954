/** The Teach page: a teacher's classes, lessons and rooms. */

import { setUpForms } from "../../components/classes/forms.js";
import { askFirst } from "../../components/confirm.js";
import { setUpMoving } from "../../components/moving.js";
import { pageOpener } from "../../components/next-page.js";
import { setUpLinkedRules } from "../../components/rules/linked.js";
import { find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";

const main = find(".teaching");
const open = pageOpener(findAll("[data-does], [name=upload]", main));
const chooser = /** @type {HTMLInputElement} */ (find("[type=file]", main));
/** @type {HTMLSelectElement | null} */
const chosenClass = main.querySelector("[name=class]");

/** @type {Record<string, (key: string | null, alert: HTMLElement) => unknown>} */
const deeds = {
  open: (plan, alert) => open("/api/page/rooms", { plan, class: chosenClass?.value || undefined, rules: JSON.parse(main.dataset.rules ?? "") }, alert),
  create: (key, alert) => open("/api/page/lessons", { copy_of: key }, alert),
  async delete(key, alert) {
    const warning = { question: _("Delete this damaged lesson?"), detail: _("Only a backup can bring it back."), yes: _("Delete for good") };
    if (await askFirst(warning)) await open(`/api/page/lessons/${key}/delete`, {}, alert);
  },
};

const alertNear = (/** @type {Element} */ control) => find(":scope > [role=alert]", control.closest("section") ?? main);

function upload() {
  const [file] = chooser.files ?? [];
  // Or choosing the same file again, once it is mended, would be no change.
  chooser.value = "";
  if (!file) return;
  // One byte past the limit is enough for the server to refuse it.
  const sent = file.slice(0, Number(chooser.dataset.mostBytes) + 1);
  open("/api/page/lesson-files", sent, alertNear(chooser), _("Nothing was imported from %(file)s.", { file: `\u2068${file.name}\u2069` }));
}

for (const button of findAll("[data-does]", main)) {
  const { does = "", key = null } = button.dataset;
  button.addEventListener("click", () => deeds[does](key, alertNear(button)));
}
pressesOnce(find("[name=upload]", main), () => chooser.click());
chooser.addEventListener("change", upload);
setUpLinkedRules(find(".unplanned"), main);
setUpForms(find(".own-classes"));
setUpMoving(find(".moving"));
