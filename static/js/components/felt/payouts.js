/** Chips changing hands. Losses go to the dealer and winnings come from there, and the balance counts as they arrive. */

import { find, setText } from "../../lib/dom.js";
import { CHIP, chips } from "../../lib/numbers.js";
import * as motion from "../motion.js";
import { sound } from "./sounds.js";

/** @import { HandView } from "webapp/engine/view.py" */
/** @import { Circle } from "./circle.js" */

const COUNTING_STEPS = 8;

export class Payouts {
  #rack;
  #balance;
  #chips = 0;
  /** What the balance holds, but has not yet arrived. */
  #onTheWay = 0;
  /** @type {Promise<void>[]} */
  #running = [];

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#rack = find(".chip-rack", felt);
    this.#balance = find(".balance b", felt);
  }

  /** @param {number} amount */
  showBalance(amount) {
    this.#chips = amount;
    setText(this.#balance, chips(amount - this.#onTheWay));
  }

  /**
   * It runs alongside the next steps, so that seven seats take little longer than one.
   * @param {Circle} circle
   * @param {HandView} hand which has just been settled
   * @param {HTMLElement} [owner] where another player's chips go
   */
  start(circle, hand, owner) {
    if (motion.isStill()) return sound((hand.net ?? 0) < 0 ? "sweep" : "chips");
    this.#running.push(this.#pay(circle, hand, owner));
  }

  finished() {
    return Promise.all(this.#running.splice(0));
  }

  /** @type {(circle: Circle, hand: HandView, owner?: HTMLElement) => Promise<void>} */
  async #pay(circle, { bet, net: settled }, owner) {
    const net = settled ?? 0;
    const returned = owner ? 0 : bet + net;
    this.#onTheWay += returned;
    const stacks = [circle.release(), ...(net > 0 ? [circle.winnings(net)] : [])];
    if (net > 0) {
      await motion.slideFrom(stacks[1], this.#rack);
      sound("chips");
    }
    await motion.pause(220);
    if (net < 0) sound("sweep");
    await Promise.all(stacks.map((stack) => motion.slideAway(stack, net < 0 ? this.#rack : (owner ?? this.#balance))));
    for (const stack of stacks) stack.remove();
    if (returned) await this.#countIn(returned);
  }

  /** @param {number} amount */
  async #countIn(amount) {
    const each = Math.ceil(amount / COUNTING_STEPS / CHIP) * CHIP;
    for (let left = amount; left > 0; left -= each) {
      this.#onTheWay -= Math.min(each, left);
      this.showBalance(this.#chips);
      await motion.pause(30);
    }
  }
}
