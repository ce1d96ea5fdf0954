/** What the projector and the console show beyond the stage: the head count, the odds and the board. */

import { watcher } from "../changes.js";
import { element, find, setText } from "../dom.js";
import { _, ngettext } from "../language.js";
import { showLesson } from "../lesson.js";
import { signedPercent } from "../numbers.js";
import { drawTrend } from "../trend.js";
import { showArrivals } from "./arrivals.js";
import { showBoard } from "./board.js";
import { speakChanges } from "./spoken.js";
import { showStage } from "./stage.js";

/** @import { Front, Room } from "./types.js" */

const [choicesChanged, trendChanged] = [watcher(), watcher()];

/**
 * @param {Room} room
 * @param {string} [scene]
 */
export function showFront(room, scene) {
  const { front, question, board } = room;
  if (!front) return;
  showStage(room, scene);
  setText(find(".heads"), headsText(room, front));
  showArrivals(front);
  if (choicesChanged(question?.choices) && question) {
    const labels = question.choices.length ? question.choices.map(([, label]) => label) : [_("Type it on your phone")];
    find(".choices").classList.toggle("typed", !question.choices.length);
    find(".choices").replaceChildren(...labels.map((label) => element("li", label)));
  }
  if (board) showBoard(board, front);
  showOdds(room, front, !question && !scene);
  speakChanges(room);
}

/**
 * @param {Room} room
 * @param {Front} front
 */
function headsText({ question, board, switches }, { students, answered }) {
  if (question) return _("%(answered)s of %(students)s answered", { answered, students });
  if (board?.open) return _("%(answered)s of %(students)s finished", { answered, students });
  const heads = ngettext("%(count)s student", "%(count)s students", students);
  return switches.locked ? `${heads} · ${_("Locked")}` : heads;
}

/**
 * @param {Room} room
 * @param {Front} front
 * @param {boolean} hasSpace
 */
function showOdds({ table }, { outlook, lesson }, hasSpace) {
  const edge = outlook?.trend.at(-1)?.edge ?? null;
  find(".edge").hidden = (outlook?.full_shoe_edge ?? null) === null;
  find(".edge").classList.toggle("past", table?.view.phase !== "betting");
  setText(find(".edge b"), edge === null ? "–" : signedPercent(edge));
  showLesson(hasSpace ? lesson : null, true);
  find(".trend").hidden = !outlook || !hasSpace || Boolean(lesson);
  if (trendChanged(outlook) && outlook && table) drawTrend(find(".trend"), outlook.trend, outlook.full_shoe_edge, table.view.shoe);
}
