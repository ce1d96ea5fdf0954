/** The teacher's console: the stage as the class sees it, and a desk that only the teacher sees. */

import { connect } from "../../components/room/connection.js";
import { setUpOverview } from "../../components/room/overview.js";
import { showVotes } from "../../components/room/question.js";
import { setUpRoomStage } from "../../components/room/stage.js";
import { setUpTeacherControls } from "../../components/room/teacher-controls.js";
import { keepAwake } from "../../components/room/wake-lock.js";
import { watcher } from "../../lib/changes.js";
import { element, find } from "../../lib/dom.js";
import { setUpDevices } from "./devices.js";
import { setUpNetwork } from "./network.js";
import { setUpPlanning } from "./planning.js";
import { setUpMissing, setUpRoster } from "./roster.js";
import { setUpTableTools } from "./table-tools.js";
import { setUpNaming, setUpSaving } from "./this-room.js";

/** @import { Console, RoomView } from "webapp/classroom/room/messages.py" */

const [main, tools] = [find(".classroom"), find(".desk")];
const roomId = main.dataset.room ?? "";
const notesChanged = watcher();

const send = connect(main, `/api/page/rooms/${roomId}/teacher/socket`, (message) => {
  if (message.type !== "room" || !message.console) return;
  controls.show(message);
  showDesk(message, message.console);
  stage.enqueue(message.table, () => showOverview(message));
});
const stage = setUpRoomStage(main, { send: (move) => controls.direct({ action: "work", ...move }) });
const showOverview = setUpOverview(main, stage);
const controls = setUpTeacherControls(main, send);
const showTableTools = setUpTableTools(find(".table-tools"), controls);
const showPlanning = setUpPlanning(tools, controls);
const showRoster = setUpRoster(tools, controls.direct);
const showMissing = setUpMissing(tools);
const devices = setUpDevices(tools, roomId);
const showReached = setUpNetwork(document.body, roomId, devices.withdrawLink);

/**
 * @param {RoomView} room
 * @param {Console} desk
 */
function showDesk(room, desk) {
  find(".open-projector").classList.toggle("primary", room.phase === "waiting");
  showReached(desk.reached);
  if (notesChanged(desk.notes)) {
    find(".notes").hidden = !desk.notes.length;
    find(".notes ul").replaceChildren(...desk.notes.map((note) => element("li", note)));
  }
  find(".so-far").hidden = !desk.so_far.length;
  showVotes(find(".so-far .votes"), desk.so_far, room.question?.choices ?? []);
  showTableTools(room);
  showPlanning(room, desk);
  showRoster(desk.roster);
  showMissing(room.switches.phoneless ? null : desk.missing, desk.roster.length);
}

keepAwake();
setUpNaming(main, roomId);
setUpSaving(main, roomId);
find("[name=end]").addEventListener("click", () => controls.direct({ action: "end" }));
