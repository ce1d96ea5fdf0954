/** A student's own moves in a lesson's exercise. One that meets a pause or a dead line waits for it to pass. */

import { _ } from "../../lib/language.js";
import { Outbox } from "./outbox.js";

/** @import { RoomView, WorkView } from "webapp/classroom/room/messages.py" */
/** @import { Send } from "../../components/room/connection.js" */
/** @import { Move } from "../../components/room/lesson-exercise.js" */

/**
 * @param {Send} send
 * @param {string} student
 * @param {() => void} redraw
 */
export function setUpOwnWork(send, student, redraw) {
  /** @type {Outbox<Move>} */
  const outbox = new Outbox("move", student, ({ step, turn, move }) => send({ action: "work", step, turn, move }), redraw);

  /** @param {RoomView} room as it has just come, as it does with every new connection and every end of a pause */
  function sendWaiting({ switches }) {
    if (outbox.unsent?.state === "waiting" && !switches.paused) outbox.post(outbox.unsent);
  }

  /** @param {WorkView} work */
  function noteOn({ step, turn, screen }) {
    const unsent = outbox.unsent?.step === step && outbox.unsent.turn === turn ? outbox.unsent : null;
    if (unsent?.state === "waiting") return _("Your move is waiting, and goes out by itself.");
    return unsent?.reason ?? (screen?.done ? _("Finished. Watch the screen.") : "");
  }

  return { mover: { student, send: (/** @type {Move} */ move) => outbox.post(move) }, sendWaiting, noteOn };
}
