/** Playing cards as SVG, assembled from the parts in templates/parts/card_art.html. */

import { draw } from "../lib/svg.js";

const WIDTH = 250;
const HEIGHT = 350;
const HALF_TURN = `rotate(180 ${WIDTH / 2} ${HEIGHT / 2})`;

// Pips keep out of the outer 30% on either side: that strip is all a fanned card shows.
const [LEFT, CENTRE, RIGHT] = [98, 125, 152];
const [TOP, MIDDLE, BOTTOM] = [61, 175, 289];

/** @typedef {[x: number, y: number]} Point */

/** @type {(...heights: number[]) => Point[]} */
const pairs = (...heights) => heights.flatMap((y) => /** @type {Point[]} */ ([[LEFT, y], [RIGHT, y]]));

/** @type {(...heights: number[]) => Point[]} */
const singles = (...heights) => heights.map((y) => [CENTRE, y]);

/** @type {Record<string, Point[] | undefined>} */
const PIPS = {
  2: singles(TOP, BOTTOM),
  3: singles(TOP, MIDDLE, BOTTOM),
  4: pairs(TOP, BOTTOM),
  5: [...pairs(TOP, BOTTOM), ...singles(MIDDLE)],
  6: pairs(TOP, MIDDLE, BOTTOM),
  7: [...pairs(TOP, MIDDLE, BOTTOM), ...singles(118)],
  8: [...pairs(TOP, MIDDLE, BOTTOM), ...singles(118, 232)],
  9: [...pairs(TOP, 137, 213, BOTTOM), ...singles(MIDDLE)],
  10: [...pairs(TOP, 137, 213, BOTTOM), ...singles(99, 251)],
};

export const rankOf = (/** @type {string} */ code) => code.slice(0, -1);
export const suitOf = (/** @type {string} */ code) => code.slice(-1);

/**
 * The face of a card. It is decoration: the caller gives the card its spoken name.
 * @param {string} code a normalised code, such as "AS" or "10H"
 * @returns {SVGSVGElement}
 */
export function cardFace(code) {
  const [rank, suit] = [rankOf(code), suitOf(code)];
  const face = card(...paper(), ...picture(rank, suit), ...bothWaysUp(cornerIndex(rank, suit)));
  face.setAttribute("color", suit === "H" || suit === "D" ? "var(--card-red)" : "var(--card-black)");
  return face;
}

/** @returns {SVGSVGElement} */
export function cardBack() {
  return card(part("card-back"));
}

/** @param {SVGElement[]} layers */
function card(...layers) {
  return draw("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...layers);
}

/** The hairline tells one card from the next where they overlap. */
function paper() {
  return [draw("rect", { width: WIDTH, height: HEIGHT, rx: 18, fill: "var(--ivory)" }), part("card-edge")];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function cornerIndex(rank, suit) {
  const lettering = { fill: "none", stroke: "currentColor", "stroke-width": 11, "stroke-linejoin": "round" };
  return draw("g", {}, part(`rank-${rank}`, { x: 11, y: 15, ...lettering }), pip(suit, [41, 121], 48));
}

/**
 * @param {string} rank
 * @param {string} suit
 * @returns {SVGElement[]}
 */
function picture(rank, suit) {
  if (rank === "A") return [part("ace-wreath"), pip(suit, [CENTRE, MIDDLE], 88)];
  const centres = PIPS[rank];
  if (!centres) return court(rank, suit);
  const size = centres.every(([x]) => x === CENTRE) ? 60 : 43;
  return centres.map((centre) => pip(suit, centre, size));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function court(rank, suit) {
  const pen = { stroke: "currentColor", "stroke-width": 1.5, "stroke-linecap": "round", "stroke-linejoin": "round" };
  const half = draw("g", {}, part(`court-${rank}`, { x: CENTRE, ...pen }), pip(suit, [207, 42], 32));
  return [part("court-ground"), ...bothWaysUp(half), part("court-belt")];
}

/**
 * A suit sign. Below the middle of the card it stands on its head, as on a real card.
 * @param {string} suit
 * @param {Point} centre
 * @param {number} size
 */
function pip(suit, [x, y], size) {
  const sign = part(`suit-${suit}`, { x: x - size / 2, y: y - size / 2, width: size, height: size });
  if (y > MIDDLE) sign.setAttribute("transform", `rotate(180 ${x} ${y})`);
  return sign;
}

/** @param {SVGElement} upright */
function bothWaysUp(upright) {
  return [upright, draw("g", { transform: HALF_TURN }, upright.cloneNode(true))];
}

/**
 * @param {string} id
 * @param {Record<string, string | number>} [attributes]
 */
function part(id, attributes = {}) {
  return draw("use", { href: `#${id}`, ...attributes });
}
