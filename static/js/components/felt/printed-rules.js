/** The house rules: the two that matter most along the arc, and the rest in small print. */

import { watcher } from "../../lib/changes.js";
import { element, find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { chips } from "../../lib/numbers.js";
import { payoutTerm, ruleTerms } from "../../lib/rule-terms.js";
import { draw } from "../../lib/svg.js";

/** @import { Rules } from "webapp/engine/rules.py" */

/** These are in ems of the legend, whose height in the sheet allows for them. */
const RADIUS = 40;
const HEADLINE_RAISED = 1.9;
const BAND_HALF_WIDTH = 13;

export class PrintedRules {
  #felt;
  #changed = watcher();
  #headline;
  #dealersRule;
  #band = [draw("path", { class: "band-edge" }), draw("path", { class: "band" })];

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#felt = felt;
    // A room's page has two felts.
    const number = findAll(".felt").indexOf(felt);
    this.#headline = lettering("headline", number);
    this.#dealersRule = lettering("dealers-rule", number);
    const legend = find(".legend", felt);
    legend.append(draw("svg", {}, ...this.#band, this.#headline.drawn, this.#dealersRule.drawn));
    // A view box would scale the letters too, and then they could fall below the smallest legible size.
    new ResizeObserver(() => this.#bend(parseFloat(getComputedStyle(legend).fontSize))).observe(legend);
  }

  /**
   * @param {Rules} rules
   * @param {boolean} staged
   */
  print(rules, staged) {
    if (!this.#changed([rules, staged])) return;
    setText(this.#headline.words, payoutTerm(rules));
    setText(this.#dealersRule.words, ruleTerms(rules)[0]);
    const [low, high] = [rules.min_bet, rules.max_bet].map(chips);
    const limits = low === high ? _("Fixed bet") : _("Bets %(low)s–%(high)s", { low, high });
    const terms = [...ruleTerms(rules), limits, ...(staged ? [_("Staged")] : [])];
    find(".terms", this.#felt).replaceChildren(...terms.flatMap((term, at) => [element("span", at < terms.length - 1 ? `${term} ·` : term), " "]));
  }

  /** @param {number} em in pixels */
  #bend(em) {
    this.#headline.path.setAttribute("d", arc(em, HEADLINE_RAISED, RADIUS / 2));
    this.#dealersRule.path.setAttribute("d", arc(em, 0, RADIUS / 2));
    this.#band[0].setAttribute("d", arc(em, 0.3, BAND_HALF_WIDTH + 0.08));
    this.#band[1].setAttribute("d", arc(em, 0.3, BAND_HALF_WIDTH));
  }
}

/**
 * @param {string} name
 * @param {number} felt
 */
function lettering(name, felt) {
  const path = draw("path", { id: `${name}-${felt}` });
  const words = draw("textPath", { href: `#${path.id}`, startOffset: "50%" });
  return { path, words, drawn: draw("g", { class: name }, path, draw("text", {}, words)) };
}

/**
 * Part of a circle around the dealer, whose lowest point is `raised` above the origin.
 * @type {(em: number, raised: number, halfWidth: number) => string}
 */
function arc(em, raised, halfWidth) {
  const radius = RADIUS - raised;
  const ends = Math.sqrt(radius ** 2 - halfWidth ** 2) - RADIUS;
  return `M${-halfWidth * em} ${ends * em}A${radius * em} ${radius * em} 0 0 0 ${halfWidth * em} ${ends * em}`;
}
