/** Adds, duplicates, moves and removes steps. */

import { find, findAll } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { pressesOnce, pressGuard } from "../../lib/once.js";

/** @import { NewStep } from "webapp/lessons/editing/new_steps.py" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Page
 * @property {() => string} chosen
 * @property {(id: string) => void} choose
 * @property {() => void} focusForm
 * @property {(words: string) => void} say
 */

/**
 * @param {HTMLElement} place
 * @param {Draft} draft
 * @param {NewStep[]} newSteps
 * @param {Page} page
 */
export function setUpArranging(place, draft, newSteps, { chosen, choose, focusForm, say }) {
  const menu = /** @type {HTMLDialogElement} */ (find(".new-steps", place));
  const [up, down, duplicate, remove] = ["up", "down", "duplicate", "remove"].map((name) => find(`.arranging [name=${name}]`, place));
  const index = () => draft.lesson.steps.findIndex(({ id }) => id === chosen());
  const once = pressGuard();

  /** @type {(id: string, to: number) => void} */
  function moveTo(id, to) {
    const others = draft.lesson.steps.filter((step) => step.id !== id);
    if (to < 0 || to > others.length) return;
    draft.send({ type: "move", step: id, after: others[to - 1]?.id ?? null });
    choose(id);
    say(_("Moved to place %(number)s.", { number: to + 1 }));
  }

  for (const button of findAll("[name=add]", place)) pressesOnce(button, () => menu.showModal());
  for (const button of findAll("[data-new-step]", place)) {
    pressesOnce(button, () => {
      menu.close();
      choose(draft.add(newSteps[Number(button.dataset.newStep)].step, chosen() || null));
      focusForm();
    });
  }
  pressesOnce(up, () => moveTo(chosen(), index() - 1));
  pressesOnce(down, () => moveTo(chosen(), index() + 1));
  onKeys(["Alt+ArrowUp"], up);
  onKeys(["Alt+ArrowDown"], down);
  duplicate.addEventListener("click", () =>
    once(() => {
      choose(draft.add(draft.lesson.steps[index()], chosen()));
      say(_("Copied. This is the copy."));
    }),
  );
  remove.addEventListener("click", () =>
    once(() => {
      draft.remove(chosen());
      say(_("Step removed. Undo brings it back."));
      if (!draft.lesson.steps.length) find(".no-steps button", place).focus();
    }),
  );

  function draw() {
    up.setAttribute("aria-disabled", String(index() <= 0));
    down.setAttribute("aria-disabled", String(index() === draft.lesson.steps.length - 1));
  }

  return { moveTo, draw };
}
