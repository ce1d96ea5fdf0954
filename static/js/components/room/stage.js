/** Draws the room on the stage of templates/class/room.html, waiting for each card to land first. */

import { watcher } from "../../lib/changes.js";
import { element, find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { Felt } from "../felt/felt.js";
import { Hand } from "../hand.js";
import { keepFitted } from "./fit.js";
import { LessonExercise } from "./lesson-exercise.js";
import { setUpQuestion } from "./question.js";
import { setUpShoe } from "./shoe.js";

/** @import { RoomView, StepView, TableView, WorkView } from "webapp/classroom/room/messages.py" */
/** @import { CardRow } from "webapp/exercises/screen.py" */
/** @import { View } from "webapp/engine/view.py" */
/** @import { Mover } from "./lesson-exercise.js" */
/** @typedef {Pick<TableView, "view" | "steps"> & {news?: string | null}} FeltUpdate */
/** @typedef {{table: FeltUpdate | null, draw: () => void}} Frame */
/** @typedef {ReturnType<typeof setUpRoomStage>} RoomStage */

const LONGEST_BACKLOG = 3;

/**
 * @param {HTMLElement} main
 * @param {Mover | null} mover
 */
export function setUpRoomStage(main, mover) {
  const stage = find(".stage", main);
  const felt = new Felt(find(".felt", main), find(".count", main), setUpShoe(stage));
  const showQuestion = setUpQuestion(stage);
  const [slideChanged, feltChanged, wordsChanged] = [watcher(), watcher(), watcher()];
  const fitters = findAll(".slide, .question, .explanation, .beside > .cards-left, .scene.board", stage).map(keepFitted);
  /** @type {View | null} */
  let onTheFelt = null;
  /** @type {Frame[]} */
  const waiting = [];

  /** @type {LessonExercise | null} Most lessons never need it. */
  let exercise = null;

  const isSettled = () => !waiting.length;

  /**
   * @param {FeltUpdate | null} table
   * @param {() => void} draw all else, once the table's cards have landed
   */
  function enqueue(table, draw) {
    if (waiting.push({ table, draw }) === 1) showWaiting();
  }

  async function showWaiting() {
    while (waiting.length) {
      const { table, draw } = waiting[0];
      const backlog = waiting.filter((frame) => frame.table?.steps.length).length;
      if (onTheFelt && table?.steps.length && backlog < LONGEST_BACKLOG) await felt.play(onTheFelt, table.steps);
      onTheFelt = table?.view ?? null;
      if (feltChanged(table?.view) && table) {
        felt.show(table.view);
        if (!table.steps.some((step) => step.kind === "shuffle")) felt.cloth.announce(table.news ?? "");
      }
      waiting.shift();
      draw();
    }
  }

  /**
   * @param {RoomView} room
   * @param {string} [scene] in place of the one that the room calls for
   * @param {{work: WorkView, note: string}} [own] a student's, in place of the teacher's work
   */
  function show(room, scene = sceneOf(room), own = undefined) {
    const { step, switches, table, question } = room;
    stage.dataset.scene = scene;
    for (const part of findAll(".scene", stage)) part.hidden = part.dataset.scene !== scene;
    stage.classList.toggle("with-tags", switches.tags);
    find(".count", main).hidden = !table?.view.count || scene === "lobby";
    stage.classList.toggle("with-shoe", scene === "felt" && Boolean(table?.view.cards_left) && !question?.results);
    find(".paused", main).hidden = !switches.paused;
    setText(find(".step-line h1", main), step?.title ?? room.plan?.title ?? _("Blackjack"));
    setText(find(".progress", main), step?.progress_text ?? "");
    if (slideChanged(step) && step) showSlide(step);
    showQuestion(scene === "lobby" ? null : question);
    showExercise(room, own);
    if (wordsChanged([scene, step, question])) for (const fit of fitters) fit();
  }

  /** @type {(room: RoomView, own?: {work: WorkView, note: string}) => void} */
  function showExercise({ step, question, switches, exercise: set }, own) {
    if (!set && !question?.board) return exercise?.putAway();
    exercise ??= new LessonExercise(find(".scene[data-scene=exercise]", main), mover);
    const work = own?.work ?? set?.teachers;
    const mayMove = Boolean(own ?? (mover && !mover.student));
    const note = own?.note ?? (set?.open && !switches.phoneless ? _("Work it on your phone.") : _("Now we go through it together."));
    if (question?.board) exercise.showBoard(question.board);
    else if (work) exercise.showWork(work, { title: step?.title ?? "", mayMove, note });
  }

  /** @param {StepView} step */
  function showSlide({ points, hands, link }) {
    find(".slide .points", main).replaceChildren(...points.map((point) => element("li", point)));
    find(".specimens", main).replaceChildren(...hands.map(specimen));
    Object.assign(find(".onward-link", main), { hidden: !link, textContent: link?.label, href: link?.path ?? "" });
  }

  return { enqueue, show, isSettled };
}

/** @param {RoomView} room */
function sceneOf({ phase, table, question, board, exercise }) {
  if (phase !== "running") return phase === "waiting" ? "lobby" : "ended";
  if (question?.results?.recount) return "recount";
  if (table) return "felt";
  if (exercise || question?.board) return "exercise";
  if (question) return question.cards.length ? "asked" : "question";
  return board ? "board" : "slide";
}

/** @param {CardRow} hand */
function specimen({ cards, values, tags, total }) {
  const shown = new Hand(element("div", "", { className: "specimen with-tags" }));
  shown.show({ cards, values, tags });
  if (total) shown.showTotal(total);
  return shown.place;
}
