/** The cards that are left, beside the room's felt. */

import { findAll } from "../../lib/dom.js";
import { showCardsLeft } from "../cards-left.js";

/** @import { Scene } from "../felt/felt.js" */

/**
 * @param {HTMLElement} stage a phone's has no place for them
 * @returns {(scene: Scene) => void}
 */
export function setUpShoe(stage) {
  const places = findAll(".beside > .cards-left", stage);
  return ({ cards_left: left }) => {
    for (const place of places) {
      place.hidden = !left;
      if (left) showCardsLeft(place, left);
    }
  };
}
