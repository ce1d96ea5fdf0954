/** Undo and Redo. The server keeps what they go back to. */

import { askFirst } from "../../components/confirm.js";
import { find } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { same } from "./pending.js";

/** @import { LessonView } from "webapp/lessons/editing/views.py" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {HTMLElement} place
 * @param {Draft} draft
 * @param {{choose: (id: string) => void, say: (words: string) => void}} page
 * @returns {() => void} draws the buttons
 */
export function setUpUndoing(place, draft, { choose, say }) {
  const [undo, redo] = [find("[name=undo]", place), find("[name=redo]", place)];
  const { sender } = draft;
  let last = Promise.resolve();

  /** @param {"undo" | "redo"} type */
  async function go(type) {
    const refused = draft.held("refused");
    if (type === "undo" && refused.length) return draft.giveUp(...refused);
    await sender.flush();
    if (sender.failure) return say(_("Undo and Redo wait until the server can be reached."));
    const before = draft.saved;
    const target = before.ways[type];
    if (!target) return say(type === "undo" ? _("There is nothing to undo.") : _("There is nothing to redo."));
    if (type === "undo" && draft.isForeign(target) && !(await mayUndoForeign())) return;
    draft.wasStale = false;
    draft.send({ type, revision: before.revision });
    await sender.flush();
    if (sender.failure) return;
    if (draft.wasStale) return say(_("Another tab has changed this lesson, so nothing was done. You now see its newest version."));
    const changed = changedStep(before, draft.saved);
    if (changed) choose(changed);
    say(type === "undo" ? _("Undone.") : _("Redone."));
  }

  /** @type {(type: "undo" | "redo") => () => void} Quick presses take turns. */
  const press = (type) => () => void (last = last.then(() => go(type)));
  pressesOnce(undo, press("undo"));
  pressesOnce(redo, press("redo"));
  onKeys(["Control+Shift+Z", "Control+Y"], press("redo"));
  onKeys(["Control+Z"], press("undo"));

  return () => {
    undo.setAttribute("aria-disabled", String(!draft.saved.ways.undo && !sender.pending.length));
    redo.setAttribute("aria-disabled", String(!draft.saved.ways.redo));
  };
}

const mayUndoForeign = () =>
  askFirst({
    question: _("Undo another tab’s change?"),
    detail: _("The last change to this lesson was made in another tab or on another device."),
    yes: _("Undo it"),
  });

/** @type {(before: LessonView, after: LessonView) => string | undefined} one that is back or reworded */
const changedStep = (before, after) => after.steps.find((step) => !before.steps.some((earlier) => same(earlier, step)))?.id;
