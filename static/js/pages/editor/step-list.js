/** The list of steps. Arrow keys go through it, and a step can be dragged to another place. */

import { clone, find, setText } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { titleOf } from "./pending.js";

/** @import { StepView } from "webapp/lessons/editing/views.py" */

/** @type {(step: StepView) => number} What is being typed may be no number. */
export const minutesOf = ({ values }) => (typeof values.minutes === "number" ? values.minutes : 0);

export class StepList {
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  /** @type {string[]} */
  #order = [];
  #chosen = "";
  #dragged = "";
  #place;
  #acts;

  /**
   * @param {HTMLElement} place
   * @param {{choose: (id: string) => void, moveTo?: (id: string, index: number) => void}} acts
   */
  constructor(place, acts) {
    this.#place = place;
    this.#acts = acts;
    const options = { onlyIf: (/** @type {Element} */ focused) => place.contains(focused), repeats: true };
    const go = (/** @type {number} */ by) => () => acts.choose(this.#order[this.#order.indexOf(this.#chosen) + by] ?? this.#chosen);
    onKeys(["ArrowUp", "ArrowLeft"], go(-1), options);
    onKeys(["ArrowDown", "ArrowRight"], go(1), options);
  }

  /**
   * @param {StepView[]} steps
   * @param {string} chosen
   * @param {Set<string | null>} unfinished
   */
  show(steps, chosen, unfinished) {
    const hadFocus = this.#place.contains(document.activeElement);
    const wasAt = `${this.#chosen} ${this.#order.indexOf(this.#chosen)}`;
    this.#order = steps.map(({ id }) => id);
    this.#chosen = chosen;
    for (const [id, item] of this.#items) {
      if (this.#order.includes(id)) continue;
      item.remove();
      this.#items.delete(id);
    }
    steps.forEach((step, index) => {
      const item = this.#items.get(step.id) ?? this.#newItem(step.id);
      if (this.#place.children[index] !== item) this.#place.insertBefore(item, this.#place.children[index] ?? null);
      setText(find(".number", item), String(index + 1));
      setText(find("bdi", item), titleOf(step));
      setText(find(".about", item), `${step.kind} · ${_("%(minutes)s min", { minutes: minutesOf(step) })}`);
      find(".unfinished", item).hidden = !unfinished.has(step.id);
      const button = find("button", item);
      button.setAttribute("aria-current", step.id === chosen ? "step" : "false");
      button.tabIndex = step.id === chosen ? 0 : -1;
    });
    const current = this.#items.get(chosen);
    if (current && hadFocus) find("button", current).focus({ preventScroll: true });
    if (current && wasAt !== `${chosen} ${this.#order.indexOf(chosen)}`) this.#reveal(current);
  }

  /** Only the list scrolls, since on a phone the buttons that move a step are further down the page. */
  #reveal(/** @type {HTMLElement} */ item) {
    const [box, frame] = [item.getBoundingClientRect(), this.#place.getBoundingClientRect()];
    const beyond = (/** @type {number} */ before, /** @type {number} */ after) => Math.min(before, Math.max(0, after));
    this.#place.scrollBy(beyond(box.left - frame.left, box.right - frame.right), beyond(box.top - frame.top, box.bottom - frame.bottom));
  }

  /** @param {string} id */
  #newItem(id) {
    const [item, { choose, moveTo }] = [clone("listed-step"), this.#acts];
    this.#items.set(id, item);
    item.addEventListener("click", () => choose(id));
    if (!moveTo) return item;
    item.draggable = true;
    item.addEventListener("dragstart", () => (this.#dragged = id));
    item.addEventListener("dragend", () => (this.#dragged = ""));
    item.addEventListener("dragover", (event) => {
      if (!this.#dragged || this.#dragged === id) return;
      event.preventDefault();
      item.dataset.landing = this.#order.indexOf(this.#dragged) < this.#order.indexOf(id) ? "after" : "before";
    });
    item.addEventListener("dragleave", () => delete item.dataset.landing);
    item.addEventListener("drop", (event) => {
      event.preventDefault();
      delete item.dataset.landing;
      moveTo(this.#dragged, this.#order.indexOf(id));
    });
    return item;
  }
}
