/** A student's page. It follows the room, and adds what is the student's own. */

import { find } from "../dom.js";
import { setUpAnswering, showAnswering } from "./answering.js";
import { connect, roomKey } from "./link.js";
import { setUpOwnTable, showOwnLink, showOwnTable } from "./own-table.js";
import { showScore } from "./score.js";
import { speakChanges } from "./spoken.js";
import { enqueue, showStage } from "./stage.js";

/** @import { Message, Room, Table, You } from "./types.js" */

/** @type {Room | null} */
let room = null;
/** @type {You | null} */
let you = null;

/** @type {(table: Table | null | undefined) => Table | null} */
const atRest = (table) => (table ? { ...table, steps: [] } : null);

const student = find(".room-bar").dataset.student ?? "";
const send = connect(`/api/page/room/${roomKey}/socket?student=${student}`, receive, showOwnLink);

/** @param {Message} message */
function receive(message) {
  if (message.type === "room") {
    room = message;
    // A new game's table follows in a message of its own.
    if (you && !room.board) you = { ...you, table: undefined };
    show(room.table ?? atRest(you?.table));
  } else if (message.type === "you") {
    you = message;
    show(you.table ?? atRest(room?.table));
  }
}

/** @param {Table | null} table */
function show(table) {
  const [thisRoom, me] = [room, you];
  if (thisRoom) enqueue(table, () => draw(thisRoom, me));
}

/**
 * @param {Room} room
 * @param {You | null} you
 */
function draw(room, you) {
  showStage(room, room.board?.open && you?.table ? "felt" : undefined);
  showAnswering(room, you);
  showOwnTable(room, you?.table ?? null);
  if (you) showScore(you);
  speakChanges(room);
}

setUpAnswering(send, student);
setUpOwnTable(send);
