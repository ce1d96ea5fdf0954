/** What can be done with the whole lesson. Each waits for the last change to be saved, and says what is in its way. */

import { askFirst } from "../../components/confirm.js";
import { post } from "../../lib/api.js";
import { element, find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressGuard, takePress } from "../../lib/once.js";
import { titleOf } from "./pending.js";

/** @import { NextPage } from "webapp/web/pages/entry.py" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {HTMLElement} place
 * @param {string} key
 * @param {Draft} draft
 * @param {{goTo: (step: string | null, field: string) => void, say: (words: string) => void}} page
 */
export function setUpToolbar(place, key, draft, { goTo, say }) {
  const dialog = /** @type {HTMLDialogElement} */ (find(".not-ready", place));
  const { sender } = draft;
  const once = pressGuard();
  let [isWaiting, isLeaving] = [false, false];

  /** @param {boolean} mustBeWhole */
  function obstacles(mustBeWhole) {
    const held = draft.held().flatMap(({ change, problem = _("Another tab has changed this too. Choose which to keep.") }) =>
      change.type === "reword" ? [{ step: change.step, field: Object.keys(change.values)[0], problem }] : [],
    );
    return [...held, ...(mustBeWhole ? draft.saved.faults : [])];
  }

  /** @param {ReturnType<typeof obstacles>} faults */
  function explain(faults) {
    const { steps } = draft.lesson;
    const lines = faults.map(({ step, field, problem }) => {
      const index = steps.findIndex(({ id }) => id === step);
      const where = index < 0 ? [] : [element("b", [`${index + 1} · `, element("bdi", titleOf(steps[index]))]), " "];
      const button = element("button", [...where, element("span", problem)], { type: "button", className: "tile" });
      button.addEventListener("click", () => {
        takePress();
        dialog.close();
        goTo(step, field);
      });
      return element("li", [button]);
    });
    find("ul", dialog).replaceChildren(...lines);
    setText(find(".why", dialog), draft.held().length ? _("Some changes are not saved yet. Choose one to go to it.") : _("A lesson has to be finished before it is tried, opened, printed, shared or downloaded. Choose a line to go to it."));
    dialog.showModal();
  }

  /** @type {(event: MouseEvent, mustBeWhole: boolean) => Promise<void>} */
  async function hold(event, mustBeWhole) {
    const control = /** @type {Element} */ (event.target).closest("a, button");
    // What happens in a dialog that a button has opened is that dialog's affair.
    if (!(control instanceof HTMLElement) || control.closest("dialog")) return;
    // Sharing can always be stopped.
    if (control.dataset.shared === "true") return;
    if (!sender.next && !obstacles(mustBeWhole).length) return;
    event.preventDefault();
    event.stopPropagation();
    takePress();
    if (isWaiting) return;
    isWaiting = true;
    await sender.flush();
    isWaiting = false;
    if (sender.next) say(_("Your last change is not saved yet, so this has to wait."));
    else if (obstacles(mustBeWhole).length) explain(obstacles(mustBeWhole));
    else control.click();
  }

  /** @type {(path: string, body: object) => Promise<boolean>} */
  async function leaveBy(path, body) {
    try {
      /** @type {NextPage} */
      const { page } = await post(path, body);
      isLeaving = true;
      if (path.endsWith("/delete")) draft.giveUp(...sender.pending);
      location.assign(page);
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
    return isLeaving;
  }

  const mayDelete = () =>
    askFirst({
      question: _("Delete this lesson?"),
      detail: _("Its link for self-study stops working, and Undo cannot bring it back. Rooms keep their own copies."),
      yes: _("Delete the lesson"),
    });

  const acts = {
    room: () => leaveBy("/api/page/rooms", { plan: key }),
    copy: () => leaveBy("/api/page/lessons", { copy_of: key }),
    delete: async () => (await mayDelete()) && leaveBy(`/api/page/lessons/${key}/delete`, {}),
  };
  for (const part of findAll("[data-needs]", place)) {
    part.addEventListener("click", (event) => hold(event, part.dataset.needs === "whole"), { capture: true });
  }
  for (const [name, act] of Object.entries(acts)) {
    for (const button of findAll(`[data-act=${name}]`, place)) button.addEventListener("click", () => isLeaving || once(act));
  }
  addEventListener("pageshow", () => (isLeaving = false));
}
