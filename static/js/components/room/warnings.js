/** What the teacher is asked before a request that would cut the class short, or cannot be undone. */

import { _ } from "../../lib/language.js";

/** @import { RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Direction } from "./teacher-controls.js" */

/**
 * @param {Direction} request
 * @param {RoomView} room
 * @returns {{question: string, detail: string, yes: string} | null}
 */
export function warningFor({ action, again }, { phase, front, table, question, switches }) {
  if (action === "end" && phase !== "ended") {
    return {
      question: _("End the lesson now?"),
      detail: switches.phoneless
        ? _("If you reopen the room, the lesson goes on where it stands.")
        : _("Every phone stops. If you reopen the room, the lesson goes on where it stands."),
      yes: _("End the lesson"),
    };
  }
  if (again) {
    return {
      question: _("Start this step again?"),
      detail: _("Its place is lost. A question that has been answered and revealed still counts only once."),
      yes: _("Start it again"),
    };
  }
  if (["start", "go", "onward"].includes(action) && front?.next.answers_at_stake) {
    return {
      question: _("Leave this activity?"),
      detail: _("The class is in the middle of it, and will not get to finish."),
      yes: _("Leave it"),
    };
  }
  const inRound = table?.view.phase !== "betting" || Boolean(question);
  if (table && ((action === "skip" && inRound) || (action === "stage" && (inRound || table.view.round > 0)))) {
    return {
      question: action === "stage" ? _("Start a new shoe?") : _("Skip ahead now?"),
      detail: _("The cards on the table go, with their count and any open vote."),
      yes: action === "stage" ? _("New shoe") : _("Skip ahead"),
    };
  }
  return null;
}
