/** The teacher's console: the stage as the class sees it, and a desk that only the teacher sees. */

import { watcher } from "../changes.js";
import { element, find } from "../dom.js";
import { keepAwake } from "./awake.js";
import { setUpDevices } from "./devices.js";
import { setUpDrive, showDrive } from "./drive.js";
import { showFront } from "./front.js";
import { connect, roomKey } from "./link.js";
import { setUpNetwork, showReached } from "./network.js";
import { setUpPlanning, showPlanning } from "./planning.js";
import { showVotes } from "./question.js";
import { showRoster } from "./roster.js";
import { enqueue } from "./stage.js";
import { setUpTableTools, showTableTools } from "./table-tools.js";

/** @import { Desk, Room } from "./types.js" */

const notesChanged = watcher();

const direct = setUpDrive(
  connect(`/api/page/rooms/${roomKey}/teacher/socket`, (message) => {
    if (message.type !== "room" || !message.console) return;
    showDrive(message);
    showDesk(message, message.console);
    enqueue(message.table, () => showFront(message));
  }),
);

/**
 * @param {Room} room
 * @param {Desk} desk
 */
function showDesk(room, desk) {
  find(".open-projector").classList.toggle("primary", room.phase === "waiting");
  showReached(desk.reached);
  if (notesChanged(desk.notes)) {
    find(".notes").hidden = !desk.notes.length;
    find(".notes ul").replaceChildren(...desk.notes.map((note) => element("li", note)));
  }
  find(".so-far").hidden = !desk.so_far.length;
  showVotes(find(".so-far .votes"), desk.so_far);
  showTableTools(room, direct);
  showPlanning(room, desk, direct);
  showRoster(desk.roster, direct);
}

setUpTableTools(direct);
setUpPlanning(direct);
setUpDevices();
setUpNetwork();
keepAwake();
find("[name=end]").addEventListener("click", () => direct({ action: "end" }));
