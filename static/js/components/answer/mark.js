/** A choice's letter, shape and colour. They go by its place, so they are the same on every screen of a room. */

import { element } from "../../lib/dom.js";
import { draw } from "../../lib/svg.js";

const LETTERS = "ABCDEF";
/** In a box of 24: a circle, a square, a triangle, a diamond, a star and a shield. */
const SHAPES = [
  "M12 1.5a10.5 10.5 0 1 0 0 21a10.5 10.5 0 1 0 0-21Z",
  "M2.5 2.5h19v19h-19Z",
  "M12-2 25.5 21.5h-27Z",
  "M12-1 25 12 12 25-1 12Z",
  "M12-1.5l4 6.5h7.7L20 12l3.7 7H16l-4 6.5L8 19H.3L4 12 .3 5H8Z",
  "M2 2.5h20V15l-10 9.5L2 15Z",
];

/**
 * Puts the mark at the start of whatever shows a choice. It adds no text, so the choice keeps its name.
 * @param {HTMLElement} place
 * @param {number} at among the choices, or -1 for an answer that is none of them
 * @param {HTMLElement} [row] takes the choice's colour too
 */
export function markChoice(place, at, row = place) {
  if (!LETTERS[at]) return place;
  const mark = element("i", [draw("svg", { viewBox: "0 0 24 24" }, draw("path", { d: SHAPES[at] }))], { className: "choice-mark", ariaHidden: "true" });
  mark.dataset.letter = row.dataset.letter = LETTERS[at];
  if (place.matches("button")) place.setAttribute("aria-description", LETTERS[at]);
  place.prepend(mark);
  return place;
}

/** @param {number} count of choices */
export const haveMarks = (count) => count > 1 && count <= LETTERS.length;
