/** Brings a teacher's classes, rooms and lessons to another browser, and takes them back. */

import { post } from "../lib/api.js";
import { setUpCopying } from "../lib/clipboard.js";
import { find, findAll, handOverFocus, setText, showLine } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { pressGuard } from "../lib/once.js";
import { askFirst } from "./confirm.js";
import { setUpErasing } from "./erasing.js";

/** @import { MovingLink, MovingStatus } from "webapp/web/pages/moving.py" */

const PATH = "/api/page/moving";

/** @param {HTMLElement} place */
export function setUpMoving(place) {
  setUpErasing(find(".erasing", place), () => location.replace("/loopback/erased"));

  const part = find(".elsewhere", place);
  const [news, problem, shown] = [find("[role=status]", part), find(".problem", part), find(".moving-link", part)];
  const field = /** @type {HTMLInputElement} */ (find("input", shown));
  const button = (/** @type {string} */ name) => find(`[name=${name}]`, part);
  const once = pressGuard((busy) => findAll(".choices button", part).forEach((each) => (each.ariaDisabled = String(busy))));

  /** @type {(status: MovingStatus, said?: string) => void} */
  function show({ pending, has_guests: hasGuests, can_leave: canLeave }, said = "") {
    for (const [name, offered] of Object.entries({ withdraw: pending, "shut-out": hasGuests, leave: canLeave })) {
      if (!offered) handOverFocus(button(name), find("h2", part));
      button(name).hidden = !offered;
    }
    setText(button("link"), pending ? _("Make a new link") : _("Make a link"));
    setText(news, said || (pending ?? ""));
    if (!pending) showLink();
  }

  /** @param {MovingLink} [made] */
  function showLink(made) {
    if (!made) handOverFocus(shown, find("h2", part));
    shown.hidden = !made;
    field.value = made?.link ?? "";
    find(".qr", shown).innerHTML = made?.qr ?? "";
    find(".local-only", shown).hidden = !made?.local_only;
  }

  async function makeLink() {
    const replacing = { question: _("Make a new link?"), detail: _("The one that you made before stops working."), yes: _("Make a new link") };
    if (!button("withdraw").hidden && !(await askFirst(replacing))) return;
    /** @type {MovingLink} */
    const made = await post(`${PATH}/link`, {});
    show(made.status);
    showLink(made);
    shown.scrollIntoView({ block: "nearest" });
  }

  async function withdraw() {
    show(await post(`${PATH}/withdraw`, {}), _("The link no longer works."));
  }

  async function shutOut() {
    const detail = _("Each class, room and lesson stays only in this browser and in the one that it came from. A phone loses its console too, and an unused link stops working. Students stay in.");
    if (!(await askFirst({ question: _("Shut out other browsers?"), detail, yes: _("Shut them out") }))) return;
    show(await post(`${PATH}/shut-out`, {}), _("Other browsers are shut out."));
  }

  async function leave() {
    const detail = _("Nothing is deleted: your other browser keeps them. A class, room or lesson that was made here stays here, until a link has brought it to another browser.");
    if (!(await askFirst({ question: _("Remove your classes, rooms and lessons from this browser?"), detail, yes: _("Remove them") }))) return;
    await post(`${PATH}/leave`, {});
    location.replace("/class");
  }

  for (const [name, act] of Object.entries({ link: makeLink, withdraw, "shut-out": shutOut, leave })) {
    button(name).addEventListener("click", () =>
      once(() => {
        showLine(problem, "");
        return act().catch((error) => showLine(problem, error.message));
      }),
    );
  }

  setUpCopying(field, button("copy"), news);
}
