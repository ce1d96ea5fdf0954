/** A student's page. It follows the room, and adds what is the student's own. */

import { connect } from "../../components/room/connection.js";
import { setUpNarration } from "../../components/room/narration.js";
import { setUpRoomStage } from "../../components/room/stage.js";
import { find } from "../../lib/dom.js";
import { setUpAnswering } from "./answering.js";
import { setUpOwnTable } from "./own-table.js";
import { setUpOwnWork } from "./own-work.js";
import { showScore } from "./score.js";

/** @import { Message, RoomView, You } from "webapp/classroom/room/messages.py" */
/** @import { FeltUpdate } from "../../components/room/stage.js" */

/** @type {RoomView | null} */
let room = null;
/** @type {You | null} */
let you = null;

/** @type {(table: FeltUpdate | null | undefined) => FeltUpdate | null} */
const atRest = (table) => (table ? { ...table, steps: [] } : null);

const main = find(".classroom");
const student = find(".room-bar").dataset.student ?? "";
const send = connect(main, `/api/page/room/${main.dataset.room}/socket?student=${student}`, receive, (online) => ownTable.showLink(online));
const ownWork = setUpOwnWork(send, student, () => show(atRest(room?.table ?? you?.table)));
const stage = setUpRoomStage(main, ownWork.mover);
const speakChanges = setUpNarration(main);
const showAnswering = setUpAnswering(main, send, student);
const ownTable = setUpOwnTable(main, stage, send);

/** @param {Message} message */
function receive(message) {
  if (message.type === "room") {
    room = message;
    // A new game's table follows in a message of its own.
    if (you && !room.board) you = { ...you, table: undefined };
    show(room.table ?? atRest(you?.table));
    ownWork.sendWaiting(room);
  } else if (message.type === "you") {
    you = message;
    show(you.table ?? atRest(room?.table));
  }
}

/** @param {FeltUpdate | null} table */
function show(table) {
  const [thisRoom, me] = [room, you];
  if (thisRoom) stage.enqueue(table, () => draw(thisRoom, me));
}

/**
 * @param {RoomView} room
 * @param {You | null} you
 */
function draw(room, you) {
  const work = room.exercise?.open ? you?.work : null;
  stage.show(room, room.board?.open && you?.table ? "felt" : undefined, work ? { work, note: ownWork.noteOn(work) } : undefined);
  showAnswering(room, you);
  ownTable.show(room, you?.table ?? null);
  if (you) showScore(you);
  speakChanges(room);
}
