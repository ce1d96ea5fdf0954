/** How things move on the felt. Every function resolves when its movement is over. */

import { find, findAll } from "../dom.js";
import { preferences } from "../preferences.js";

const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** With reduced motion, or in a tab that nobody is watching, the table simply shows the outcome. */
function isStill() {
  return preferences.pace === 0 || reduced.matches || document.hidden;
}

/**
 * @param {number} milliseconds at the normal pace
 * @returns {Promise<void>}
 */
export async function pause(milliseconds) {
  if (!isStill()) await new Promise((resolve) => setTimeout(resolve, milliseconds * preferences.pace));
}

/**
 * @param {Element} target
 * @param {Keyframe[]} frames
 * @param {number} milliseconds
 * @param {KeyframeAnimationOptions} [options]
 */
function play(target, frames, milliseconds, options) {
  if (!isStill()) target.animate(frames, { duration: milliseconds * preferences.pace, easing: EASE, ...options });
  return pause(milliseconds);
}

/** @type {(from: DOMRect, to: DOMRect) => string} */
const between = (from, to) =>
  `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;

/**
 * Makes a change, then slides whatever it moved from its old place. New cards come from the shoe.
 * @param {() => void} change
 */
export async function rearrange(change) {
  const pieces = () => findAll(".felt :is(.card-body, .hand-facts)");
  const before = new Map(pieces().map((piece) => [piece, piece.getBoundingClientRect()]));
  change();
  const shoe = find(".shoe .pile-box").getBoundingClientRect();
  const moves = pieces().map((piece) => {
    const [was, is] = [before.get(piece), piece.getBoundingClientRect()];
    if (was?.width) {
      if (was.x === is.x && was.y === is.y) return null;
      return play(piece, [{ translate: between(was, is), scale: was.width / is.width }, { translate: "0 0", scale: 1 }], 300);
    }
    if (!piece.matches(".card-body")) return null;
    const start = { translate: between(shoe, is), scale: shoe.width / is.width, rotate: "-25deg" };
    return play(piece, [start, { translate: "0 0", scale: 1, rotate: "0deg" }], 300);
  });
  await Promise.all(moves);
}

/** The cards stay out of sight afterwards, until the caller removes them. */
export async function sweepToTray() {
  const tray = find(".tray .pile-box").getBoundingClientRect();
  const sweeps = findAll(".felt .card-body").map((card) => {
    const end = { translate: between(tray, card.getBoundingClientRect()), scale: 0.3, opacity: 0 };
    return play(card, [{ translate: "0 0", scale: 1, opacity: 1 }, end], 240, { fill: "forwards" });
  });
  await Promise.all(sweeps);
}

/**
 * @param {HTMLElement} card
 * @param {() => void} showFace called while the card is edge on
 */
export async function turnOver(card, showFace) {
  const body = find(".card-body", card);
  await play(body, [{ scale: "1 1" }, { scale: "0 1.05" }], 150, { easing: "ease-in" });
  showFace();
  await play(body, [{ scale: "0 1.05" }, { scale: "1 1" }], 150, { easing: "ease-out" });
}

/** @param {HTMLElement} card */
export function peek(card) {
  const lifted = { rotate: "5deg", translate: "8% -5%" };
  return play(find(".card-body", card), [{}, lifted, lifted, {}], 600);
}

/** @param {HTMLElement} label of an ace, which already reads 1 */
export function dropAce(label) {
  const high = { translate: "0 -150%", scale: 1.9 };
  return play(label, [high, { ...high, offset: 0.35 }, { translate: "0 0", scale: 1 }], 650, { easing: "ease-in" });
}

export function riffle() {
  const sway = ["0", "-14%", "14%", "-14%", "14%", "0"].map((x) => ({ translate: `${x} 0` }));
  return play(find(".shoe .pile-cards"), sway, 900, { easing: "linear" });
}
