/** The projector's page. In the teacher's own browser it also runs the lesson. */

import { find } from "../dom.js";
import { pressGuard } from "../once.js";
import { keepAwake } from "./awake.js";
import { showFront } from "./front.js";
import { connect, roomKey } from "./link.js";
import { enqueue } from "./stage.js";
import { followWayIn, showWayIn } from "./way-in.js";

/** @import { Room } from "./types.js" */

const drive = document.querySelector(".drive") && (await import("./drive.js"));

/** @type {Room | null} */
let shown = null;
/** The cue at which the teacher asked to see the way in again, for a latecomer. */
let invitingAt = -1;

const draw = () => shown && showFront(shown, shown.front?.next.cue === invitingAt ? "lobby" : undefined);

const send = connect(`/api/page/rooms/${roomKey}/projector/socket`, (message) => {
  if (message.type !== "room") return;
  drive?.showDrive(message);
  enqueue(message.table, () => {
    shown = message;
    draw();
  });
});

keepAwake();
followWayIn(showWayIn);

if (drive) {
  drive.setUpDrive(send);
  const [button, once] = [find("[name=join]"), pressGuard()];
  button.addEventListener("click", () => once(toggleInvitation));
}

function toggleInvitation() {
  const cue = shown?.front?.next.cue ?? -1;
  invitingAt = invitingAt === cue ? -1 : cue;
  draw();
}
