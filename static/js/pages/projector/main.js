/** The projector's page. In the teacher's own browser it also runs the lesson. */

import { connect } from "../../components/room/connection.js";
import { setUpJoinAddress } from "../../components/room/join-address.js";
import { setUpOverview } from "../../components/room/overview.js";
import { setUpRoomStage } from "../../components/room/stage.js";
import { setUpTabTitle } from "../../components/room/tab-title.js";
import { keepAwake } from "../../components/room/wake-lock.js";
import { find } from "../../lib/dom.js";
import { pressGuard } from "../../lib/once.js";
import { fadeWhenStill } from "./fading.js";
import { setUpTheme } from "./theme.js";

/** @import { RoomView } from "webapp/classroom/room/messages.py" */

const main = find(".classroom");
const roomId = main.dataset.room ?? "";
const teaching = main.querySelector(".drive") && (await import("../../components/room/teacher-controls.js"));
const stage = setUpRoomStage(main, teaching && { send: async (move) => controls?.direct({ action: "work", ...move }) });
const showOverview = setUpOverview(main, stage);
const address = setUpJoinAddress(document.body, roomId);

/** @type {RoomView | null} */
let shown = null;
/** The cue at which the teacher asked to see the way in again, for a latecomer. */
let invitingAt = -1;

const draw = () => shown && showOverview(shown, shown.front?.next.cue === invitingAt ? "lobby" : undefined);

const send = connect(main, `/api/page/rooms/${roomId}/projector/socket`, (message) => {
  if (message.type !== "room") return;
  controls?.show(message);
  stage.enqueue(message.table, () => {
    shown = message;
    draw();
  });
});
const controls = teaching?.setUpTeacherControls(main, send);

keepAwake();
setUpTheme(find("[name=theme]"));
// In a rehearsal's frame there is no class to distract, and the buttons are what is being tried.
if (window === parent) fadeWhenStill();
setUpTabTitle(roomId);
address.follow(address.show);

if (controls) {
  const [button, once] = [find("[name=join]"), pressGuard()];
  button.addEventListener("click", () => once(toggleInvitation));
}

function toggleInvitation() {
  const cue = shown?.front?.next.cue ?? -1;
  invitingAt = invitingAt === cue ? -1 : cue;
  draw();
}
