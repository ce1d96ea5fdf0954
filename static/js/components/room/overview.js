/** What the projector and the console show beyond the stage: the head count, the odds and the board. */

import { watcher } from "../../lib/changes.js";
import { element, find, setText } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { signedPercent } from "../../lib/numbers.js";
import { showAdvice } from "../advice.js";
import { markChoice } from "../answer/mark.js";
import { drawTrend } from "../chart/trend.js";
import { setUpArrivals } from "./arrivals.js";
import { setUpNarration } from "./narration.js";
import { showBoard } from "./scoreboard.js";

/** @import { Front, RoomView } from "webapp/classroom/room/messages.py" */
/** @import { RoomStage } from "./stage.js" */

/**
 * @param {HTMLElement} main
 * @param {RoomStage} stage
 */
export function setUpOverview(main, stage) {
  const showArrivals = setUpArrivals(find(".lobby", main));
  const speakChanges = setUpNarration(main);
  const [choicesChanged, trendChanged] = [watcher(), watcher()];

  /**
   * @param {RoomView} room
   * @param {string} [scene]
   */
  function showOverview(room, scene) {
    const { front, question, board } = room;
    if (!front) return;
    main.classList.toggle("phoneless", room.switches.phoneless);
    setText(find(".heads", main), headsText(room, front));
    showArrivals(front);
    if (choicesChanged([question?.choices, room.switches.phoneless]) && question) {
      const howToAnswer = room.switches.phoneless ? _("Work out your number") : _("Type it on your phone");
      const choices = question.choices.map(([, label], at) => markChoice(element("li", [element("span", label)]), at));
      find(".choices", main).classList.toggle("typed", !choices.length);
      find(".choices", main).replaceChildren(...(choices.length ? choices : [element("li", howToAnswer)]));
    }
    if (board) showBoard(find(".board", main), board, front);
    find(".shared-game", main).hidden = !(board && room.table) || Boolean(scene);
    setText(find(".shared-game h2", main), room.table?.view.legal.length ? _("What does the class play?") : _("One table for the whole class"));
    showOdds(room, front, !question && !board && !scene && !room.table?.view.cards_left);
    stage.show(room, scene);
    speakChanges(room);
  }

  /**
   * @param {RoomView} room
   * @param {Front} front
   * @param {boolean} hasSpace
   */
  function showOdds({ table }, { outlook, explanation }, hasSpace) {
    const edge = outlook?.trend.at(-1)?.edge ?? null;
    find(".edge", main).hidden = (outlook?.full_shoe_edge ?? null) === null;
    find(".edge", main).classList.toggle("past", table?.view.phase !== "betting");
    setText(find(".edge b", main), edge === null ? "–" : signedPercent(edge));
    showAdvice(find(".explanation", main), hasSpace ? explanation : null, true);
    find(".trend", main).hidden = !outlook || !hasSpace || Boolean(explanation);
    if (trendChanged(outlook) && outlook && table) drawTrend(find(".trend", main), outlook.trend, outlook.full_shoe_edge, table.view.shoe);
  }

  return showOverview;
}

/**
 * @param {RoomView} room
 * @param {Front} front
 */
function headsText({ question, board, exercise, switches }, { students, answered, tallied }) {
  if (question) {
    const hands = tallied?.hands.reduce((sum, [, count]) => sum + count, 0);
    const parts = [
      (answered || !(switches.phoneless || (tallied && !students))) && _("%(answered)s of %(students)s answered", { answered, students }),
      hands && ngettext("%(count)s hand raised", "%(count)s hands raised", hands),
      tallied?.choice && _("The class has chosen"),
    ];
    return parts.filter(Boolean).join(" · ");
  }
  if (switches.phoneless) return "";
  if (board?.open || exercise) return _("%(answered)s of %(students)s finished", { answered, students });
  const heads = ngettext("%(count)s student", "%(count)s students", students);
  return switches.locked ? `${heads} · ${_("Locked")}` : heads;
}
