/** A betting circle, with its stack of chips and their worth. */

import { element, find, setText } from "../../lib/dom.js";
import { CHIP, chips } from "../../lib/numbers.js";

const TALLEST_STACK = 9;
const DENOMINATIONS = [100, 25, 5, 1];

export class Circle {
  #amount = 0;
  #stack;

  /** @param {HTMLElement} place */
  constructor(place) {
    this.place = place;
    this.#stack = find(".chip-stack", place);
  }

  /**
   * One more chip goes on top, as a player would put it. Any other change is stacked afresh.
   * @param {number} amount
   * @returns {HTMLElement[]} the chips that are new
   */
  show(amount) {
    const [more, height] = [(amount - this.#amount) / CHIP, this.#stack.children.length];
    if (!more) return [];
    this.#amount = amount;
    this.place.classList.toggle("staked", amount > 0);
    setText(find(".stake b", this.place), amount ? chips(amount) : "");
    const isTapped = DENOMINATIONS.includes(more) && height < TALLEST_STACK;
    const added = isTapped ? [newChip(more, height)] : fewestChips(amount);
    if (!isTapped) this.#stack.replaceChildren();
    this.#stack.append(...added);
    return added;
  }

  /** Empties the circle. Its chips stay in sight, for the caller to move and then remove. */
  release() {
    const loose = this.#loose([...this.#stack.children]);
    this.show(0);
    return loose;
  }

  /**
   * Stands beside the stake, for the caller to move and then remove.
   * @param {number} amount
   */
  winnings(amount) {
    const loose = this.#loose(fewestChips(amount));
    loose.classList.add("winnings");
    return loose;
  }

  /** @param {Element[]} stack */
  #loose(stack) {
    return this.place.appendChild(element("div", stack, { className: "chip-stack", ariaHidden: "true" }));
  }
}

/** @param {number} amount */
function fewestChips(amount) {
  /** @type {HTMLElement[]} */
  const stack = [];
  let left = Math.ceil(amount / CHIP);
  for (const value of DENOMINATIONS) {
    for (; left >= value && stack.length < TALLEST_STACK; left -= value) stack.push(newChip(value, stack.length));
  }
  return stack;
}

/** @type {(value: number, level: number) => HTMLElement} */
function newChip(value, level) {
  const chip = element("span", "", { className: "chip" });
  chip.dataset.chip = String(value);
  chip.style.setProperty("--level", String(level));
  return chip;
}
