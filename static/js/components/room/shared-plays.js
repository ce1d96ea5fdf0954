/** Duplicate for a class without phones: the plays that the teacher clicks for it. */

import { CHOICE_NAMES } from "../../lib/actions.js";
import { watcher } from "../../lib/changes.js";
import { element, handOverFocus } from "../../lib/dom.js";

/** @import { RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Direct } from "./teacher-controls.js" */

/**
 * @param {HTMLElement} place
 * @param {Direct} direct
 * @param {HTMLElement} next
 */
export function setUpSharedPlays(place, direct, next) {
  const playsChanged = watcher();

  /** @param {RoomView} room */
  return function showPlays({ board, table }) {
    const plays = (board?.open && table?.view.legal) || [];
    if (!playsChanged(plays)) return;
    handOverFocus(place, next);
    const buttons = plays.map((move, at) => {
      const parts = [element("span", CHOICE_NAMES[move]), element("kbd", String(at + 1), { ariaHidden: "true" })];
      const button = element("button", parts, { type: "button", className: "button" });
      // The usual letters already run the lesson.
      button.setAttribute("aria-keyshortcuts", String(at + 1));
      button.toggleAttribute("data-moves", true);
      button.addEventListener("click", () => direct({ action: "play", move }));
      return button;
    });
    place.replaceChildren(...buttons);
  };
}
