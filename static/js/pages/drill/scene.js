/** What a script in scenes/ is, and the pieces that it builds the felt from. */

import { element } from "../../lib/dom.js";

/** @import { Posed } from "webapp/drills/drill.py" */
/** @import { PosedPlay } from "webapp/drills/plays.py" */
/** @import { DrillSetup } from "webapp/drills/setup.py" */
/** @import { OpenQuestion } from "webapp/drills/practice.py" */
/** @import { OfferToGo } from "./go-button.js" */

/** @typedef {OpenQuestion & Posed & Partial<Pick<PosedPlay, "why_not">>} Asked */

/**
 * Every part may be left out. A script names the types of its own drill's question and working.
 * @typedef {object} Scene
 * @property {(felt: HTMLElement) => void} [build] puts its parts on the felt, once
 * @property {(asked: Asked) => string} [show] draws the question, and returns it in words
 * @property {(working: unknown, asked: Asked) => void} [reveal]
 * @property {(setup: DrillSetup, asked?: Asked) => string[]} [adapt] adapts to the choices, and names those that matter
 * @property {(page: DrillPage) => LeadIn} [setUpLeadIn] for what has to be watched before an answer is taken
 */

/** @typedef {{begin: (asked: Asked) => void, pause: () => void, stop: () => void}} LeadIn */

/**
 * What the page lends to a lead-in.
 * @typedef {object} DrillPage
 * @property {() => DrillSetup} setup
 * @property {(headline: string, text: string) => void} say
 * @property {OfferToGo} offerToGo
 * @property {<Task>(begin: (task: Task) => void) => void} startClock for a timed task, which is only then given out whole
 * @property {(hint: string) => void} takeAnswer
 */

/**
 * @param {string} name a tag and its classes, as in "div.fan.upcard"
 * @param {(Node | string)[]} [children]
 * @param {Record<string, string>} [attributes]
 */
export function piece(name, children = [], attributes = {}) {
  const [tag, ...classes] = name.split(".");
  const made = element(tag, children, { className: classes.join(" ") });
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  return made;
}

/** @type {(label: string, value: HTMLElement) => HTMLElement} */
export const figure = (label, value) => piece("p.figure", [element("span", label), " ", value]);
