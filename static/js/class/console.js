/** The teacher's console: the stage as the class sees it, and a desk that only the teacher sees. */

import { post } from "../api.js";
import { watcher } from "../changes.js";
import { element, find, setText } from "../dom.js";
import { setUpDrive, showDrive } from "./drive.js";
import { showFront } from "./front.js";
import { connect, roomKey } from "./link.js";
import { setUpPlanning, showPlanning } from "./planning.js";
import { showVotes } from "./question.js";
import { showRoster } from "./roster.js";
import { enqueue } from "./stage.js";
import { setUpTableTools, showTableTools } from "./table-tools.js";

/** @import { Desk, Room } from "./types.js" */

/** By then somebody should have joined, if phones can. */
const PATIENCE_MS = 45_000;

const notesChanged = watcher();
const network = /** @type {HTMLDetailsElement} */ (find(".network"));
let reached = false;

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
  reached = desk.reached;
  if (reached) showUnreached(false);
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

/** @param {boolean} now */
function showUnreached(now) {
  const line = network.querySelector("p.unreached");
  if (!line || line.hasAttribute("hidden") !== now) return;
  line.toggleAttribute("hidden", !now);
  network.open = now;
}

async function handOver() {
  const place = find(".hand-over");
  place.hidden = !place.hidden;
  if (place.hidden || find("code", place).textContent) return;
  try {
    const { link, qr } = await post(`/api/page/rooms/${roomKey}/key`, {});
    find(".qr", place).innerHTML = qr;
    setText(find("code", place), link);
  } catch (error) {
    place.hidden = true;
    setText(find(".refusal"), /** @type {Error} */ (error).message);
  }
}

setUpTableTools(direct);
setUpPlanning(direct);
find("[name=end]").addEventListener("click", () => direct({ action: "end" }));
find("[name=hand-over]").addEventListener("click", handOver);
setTimeout(() => showUnreached(!reached), PATIENCE_MS);
