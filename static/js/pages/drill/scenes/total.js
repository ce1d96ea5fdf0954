/** Name the total: the hand, and then its sum as each ace drops. */

import { cardName } from "../../../components/card.js";
import { Hand } from "../../../components/hand.js";
import { element, find } from "../../../lib/dom.js";
import { piece } from "../scene.js";

/** @import { TotalWorking } from "webapp/drills/kinds/total.py" */
/** @import { Total } from "webapp/questions/kinds/total.py" */

/** @param {HTMLElement} felt */
export function build(felt) {
  felt.append(piece("div.held"), piece("ol.sums", [], { translate: "no" }));
}

/** @param {{question: Total}} asked */
export function show({ question }) {
  find(".sums").replaceChildren();
  new Hand(find(".held")).show(question).showUnknown("?");
  return question.cards.map(cardName).join(", ");
}

/** @param {TotalWorking} working */
export function reveal({ hand, values, lines }) {
  const held = new Hand(find(".held"));
  held.label({ values });
  held.showTotal(hand);
  find(".sums").append(...lines.slice(-2).map((line) => element("li", `${line.values.join(" + ")} = ${line.total}`)));
}
