/** Tells a screen reader what has changed on the stage. The felt speaks its own cards. */

import { totalName } from "../badge.js";
import { cardName } from "../card.js";
import { watcher } from "../changes.js";
import { find, setText } from "../dom.js";
import { _, listed } from "../language.js";
import { countText } from "../numbers.js";
import { answerText } from "./question.js";

/** @import { LessonStep, Question, Room, Specimen } from "./types.js" */

const [stepChanged, momentChanged] = [watcher(), watcher()];
let wasPaused = false;

/** @param {Room} room */
export function speakChanges({ phase, step, question, switches }) {
  const news = [];
  if (stepChanged([phase, step?.title])) {
    if (step) news.push(...spokenStep(step));
    if (phase === "ended") news.push(find(".farewell h2").textContent, find(".farewell .points, .farewell a").textContent);
  }
  if (momentChanged([question?.number, Boolean(question?.results)]) && question) news.push(...spokenQuestion(question));
  if (switches.paused !== wasPaused) news.push(switches.paused ? _("The lesson is paused.") : _("The lesson goes on."));
  wasPaused = switches.paused;
  const sentences = news.flatMap((part) => (part ? part.trim().replace(/[^.?!]$/, "$&.") : []));
  if (sentences.length) setText(find("#spoken"), sentences.join(" "));
}

/** @param {LessonStep} step */
function spokenStep({ title, hands, points }) {
  return [title, ...hands.map(spokenHand), ...points];
}

/** @param {Specimen} hand */
function spokenHand(hand) {
  const cards = hand.cards.map((card, at) => (hand.tags ? `${cardName(card)} (${countText(hand.tags[at])})` : cardName(card)));
  return hand.tags ? listed(cards) : `${listed(cards)}: ${totalName(hand)}`;
}

/** @param {Question} question */
function spokenQuestion({ prompt, cards, up, results }) {
  if (!results) return [listed(cards.map(cardName)), up && _("The dealer shows %(card)s.", { card: cardName(up) }), prompt];
  const chosen = results.bars.find(({ option }) => option.key === results.chosen);
  return [chosen && _("The class plays: %(choice)s.", { choice: chosen.option.label }), answerText(results), ...results.reasons];
}
