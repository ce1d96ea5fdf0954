/** Draws the room on the stage of templates/class/room.html, waiting for each card to land first. */

import { showTotal } from "../badge.js";
import { labelCard, newCard } from "../card.js";
import { watcher } from "../changes.js";
import { clone, element, find, findAll, setText } from "../dom.js";
import { playSteps, showView } from "../felt/director.js";
import { announce } from "../felt/furniture.js";
import { _ } from "../language.js";
import { showQuestion } from "./question.js";

/** @import { View } from "../table/types.js" */
/** @import { LessonStep, Room, Specimen, Table } from "./types.js" */
/** @typedef {{table: Table | null, draw: () => void}} Frame */

const LONGEST_BACKLOG = 3;
const stage = find(".stage");
const [slideChanged, feltChanged] = [watcher(), watcher()];

/** @type {Frame[]} */
const waiting = [];
/** @type {View | null} */
let onTheFelt = null;

export const isSettled = () => !waiting.length;

/**
 * @param {Table | null} table
 * @param {() => void} draw all else, once the table's cards have landed
 */
export function enqueue(table, draw) {
  if (waiting.push({ table, draw }) === 1) showWaiting();
}

async function showWaiting() {
  while (waiting.length) {
    const { table, draw } = waiting[0];
    const backlog = waiting.filter((frame) => frame.table?.steps.length).length;
    try {
      if (onTheFelt && table?.steps.length && backlog < LONGEST_BACKLOG) await playSteps(onTheFelt, table.steps);
    } catch (error) {
      // The view is the truth, and is drawn whatever became of the steps.
      reportError(error);
    }
    onTheFelt = table?.view ?? null;
    if (feltChanged(table?.view) && table) {
      showView(table.view);
      if (!table.steps.some((step) => step.kind === "shuffle")) announce(table.news ?? "");
    }
    waiting.shift();
    draw();
  }
}

/**
 * @param {Room} room
 * @param {string} [scene] in place of the one that the room calls for
 */
export function showStage(room, scene = sceneOf(room)) {
  const { step, switches, table, question } = room;
  stage.dataset.scene = scene;
  for (const part of findAll(".scene", stage)) part.hidden = part.dataset.scene !== scene;
  stage.classList.toggle("with-tags", switches.tags);
  find(".count").hidden = !table?.view.count || scene === "lobby";
  find(".paused").hidden = !switches.paused;
  setText(find(".step-line h1"), step?.title ?? room.plan?.title ?? _("Blackjack"));
  setText(find(".progress"), step ? progressText(step) : "");
  if (slideChanged(step) && step) showSlide(step);
  showQuestion(scene === "lobby" ? null : question);
}

/** @param {Room} room */
function sceneOf({ phase, table, question, board }) {
  if (phase !== "running") return phase === "waiting" ? "lobby" : "ended";
  if (question?.results?.recount) return "recount";
  if (table) return "felt";
  if (question) return question.cards.length ? "asked" : "question";
  return board ? "board" : "slide";
}

/** @param {LessonStep} step */
function progressText({ activity, progress }) {
  const [done, all] = progress ?? [];
  if (!done) return "";
  const figures = { done, all: all ?? 0 };
  if (activity !== "demo" && activity !== "class-plays") return _("Question %(done)s of %(all)s", figures);
  return all ? _("Round %(done)s of %(all)s", figures) : _("Round %(number)s", { number: done });
}

/** @param {LessonStep} step */
function showSlide({ points, hands, link }) {
  find(".slide .points").replaceChildren(...points.map((point) => element("li", point)));
  find(".specimens").replaceChildren(...hands.map(specimen));
  Object.assign(find(".onward-link"), { hidden: !link, textContent: link?.label, href: link?.path ?? "" });
}

/** @param {Specimen} hand */
function specimen(hand) {
  const place = clone("specimen");
  hand.cards.forEach((code, at) => {
    const card = find(".fan", place).appendChild(newCard(code));
    labelCard(card, hand.tags ? undefined : hand.values[at], hand.tags?.[at]);
  });
  if (!hand.tags) showTotal(place.appendChild(clone("badge")), hand);
  return place;
}
