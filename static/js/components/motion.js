/** How things move on the felt. Every function resolves when its movement is over. */

import { find, findAll, wait } from "../lib/dom.js";
import { preferences } from "../lib/preferences.js";

const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** With reduced motion, or in a tab that nobody is watching, the table simply shows the outcome. */
export function isStill() {
  return preferences.pace === 0 || reduced.matches || document.hidden;
}

/**
 * @param {number} milliseconds at the normal pace
 * @returns {Promise<void>}
 */
export async function pause(milliseconds) {
  if (!isStill()) await wait(milliseconds * preferences.pace);
}

/**
 * @param {Element} target
 * @param {Keyframe[]} frames
 * @param {number} milliseconds
 * @param {KeyframeAnimationOptions} [options]
 */
async function play(target, frames, milliseconds, options) {
  if (isStill()) return;
  const movement = target.animate(frames, { duration: milliseconds * preferences.pace, easing: EASE, ...options });
  // Most of the way is covered at the start, which on a slow device must not go on drawing the change.
  movement.pause();
  await unlessHidden(painted());
  movement.play();
  await unlessHidden(movement.finished);
}

const painted = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

/** @param {Promise<unknown>} frames which a hidden tab would never finish */
function unlessHidden(frames) {
  return new Promise((resolve) => {
    const watching = new AbortController();
    document.addEventListener("visibilitychange", resolve, { signal: watching.signal });
    (document.hidden ? Promise.resolve() : frames).then(resolve, resolve).finally(() => watching.abort());
  });
}

/** @type {(from: DOMRect, to: DOMRect) => string} */
const between = (from, to) =>
  `translate(${from.x + from.width / 2 - to.x - to.width / 2}px, ${from.y + from.height / 2 - to.y - to.height / 2}px)`;

/**
 * One property, which costs each frame less than `translate`, `rotate` and `scale` together.
 * @param {string[]} transforms
 */
const through = (...transforms) => transforms.map((transform) => ({ transform }));

/**
 * Makes a change, then slides whatever it moved from its old place. New cards come from the shoe.
 * @param {HTMLElement} felt
 * @param {() => void} change
 */
export async function rearrange(felt, change) {
  if (isStill()) return change();
  const pieces = () => findAll(".card-body, .badge, .hands .circle", felt);
  const before = new Map(pieces().map((piece) => [piece, piece.getBoundingClientRect()]));
  change();
  const shoe = find(".shoe .pile-box", felt).getBoundingClientRect();
  const moves = pieces().map((piece) => {
    const [was, is] = [before.get(piece), piece.getBoundingClientRect()];
    if (was?.width) {
      if (Math.hypot(was.x - is.x, was.y - is.y) < 1) return null;
      return play(piece, through(`${between(was, is)} scale(${was.width / is.width})`, "none"), 300);
    }
    if (!piece.matches(".card-body")) return null;
    return play(piece, through(`${between(shoe, is)} rotate(-25deg) scale(${shoe.width / is.width})`, "none"), 300);
  });
  await Promise.all(moves);
}

/** @param {HTMLElement} felt whose cards stay out of sight afterwards, until the caller removes them */
export async function sweepToTray(felt) {
  const tray = find(".tray .pile-box", felt).getBoundingClientRect();
  const sweeps = findAll(".card-body", felt).map((card) => {
    const end = { transform: `${between(tray, card.getBoundingClientRect())} scale(0.3)`, opacity: 0 };
    return play(card, [{ transform: "none", opacity: 1 }, end], 240, { fill: "forwards" });
  });
  await Promise.all(sweeps);
}

/**
 * @param {HTMLElement} card
 * @param {() => void} showFace called while the card is edge on
 */
export async function turnOver(card, showFace) {
  const body = find(".card-body", card);
  await play(body, through("none", "scale(0, 1.05)"), 150, { easing: "ease-in" });
  showFace();
  await play(body, through("scale(0, 1.05)", "none"), 150, { easing: "ease-out" });
}

/** @param {HTMLElement} card */
export function peek(card) {
  const lifted = "translate(8%, -5%) rotate(5deg)";
  return play(find(".card-body", card), through("none", lifted, lifted, "none"), 600);
}

/** @param {HTMLElement} label of an ace, which already reads 1 */
export function dropAce(label) {
  const high = { transform: "translateY(-150%) scale(1.9)" };
  return play(label, [high, { ...high, offset: 0.35 }, { transform: "none" }], 650, { easing: "ease-in" });
}

/** @param {HTMLElement} felt */
export function riffle(felt) {
  const sway = ["0", "-14%", "14%", "-14%", "14%", "0"].map((x) => `translateX(${x})`);
  return play(find(".shoe .pile-cards", felt), through(...sway), 900, { easing: "linear" });
}

/** @param {HTMLElement} chip which has just been put on a stack */
export function putDown(chip) {
  return play(chip, [{ translate: "0 -60%", opacity: 0 }, { translate: "0 0", opacity: 1 }], 160);
}

/** @param {HTMLElement} words */
export function appear(words) {
  return play(words, [{ transform: "scale(0.85)", opacity: 0 }, { transform: "none", opacity: 1 }], 280);
}

/** @type {(piece: HTMLElement, source: HTMLElement) => Promise<void>} */
export function slideFrom(piece, source) {
  return play(piece, through(between(source.getBoundingClientRect(), piece.getBoundingClientRect()), "none"), 420);
}

/**
 * @param {HTMLElement} piece stays out of sight afterwards, until the caller removes it
 * @param {HTMLElement} goal
 */
export function slideAway(piece, goal) {
  const there = `${between(goal.getBoundingClientRect(), piece.getBoundingClientRect())} scale(0.7)`;
  const frames = [{ transform: "none" }, { opacity: 1, offset: 0.85 }, { transform: there, opacity: 0 }];
  return play(piece, frames, 360, { easing: "ease-in-out", fill: "forwards" });
}
