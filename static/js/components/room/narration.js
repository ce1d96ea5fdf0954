/** Tells a screen reader what has changed on the stage. The felt speaks its own cards. */

import { watcher } from "../../lib/changes.js";
import { find, setText } from "../../lib/dom.js";
import { _, listed } from "../../lib/language.js";
import { countText } from "../../lib/numbers.js";
import { totalName } from "../../lib/totals.js";
import { cardName } from "../card.js";
import { answerText } from "./question.js";

/** @import { QuestionView, RoomView, StepView } from "webapp/classroom/room/messages.py" */
/** @import { CardRow } from "webapp/exercises/screen.py" */

/** @param {HTMLElement} main */
export function setUpNarration(main) {
  const [stepChanged, momentChanged] = [watcher(), watcher()];
  let wasPaused = false;

  /** @param {RoomView} room */
  function speakChanges({ phase, step, question, switches }) {
    const news = [];
    if (stepChanged([phase, step?.title])) {
      if (step) news.push(...spokenStep(step));
      if (phase === "ended") news.push(find(".farewell h2", main).textContent, find(".farewell .points, .farewell a", main).textContent);
    }
    if (momentChanged([question?.number, Boolean(question?.results)]) && question) news.push(...spokenQuestion(question));
    if (switches.paused !== wasPaused) news.push(switches.paused ? _("The lesson is paused.") : _("The lesson goes on."));
    wasPaused = switches.paused;
    const sentences = news.flatMap((part) => (part ? part.trim().replace(/[^.?!]$/, "$&.") : []));
    if (sentences.length) setText(find("#spoken", main), sentences.join(" "));
  }

  return speakChanges;
}

/** @param {StepView} step */
function spokenStep({ title, hands, points }) {
  return [title, ...hands.map(spokenHand), ...points];
}

/** @param {CardRow} hand */
function spokenHand(hand) {
  const cards = hand.cards.map((card, at) => (hand.tags.length ? `${cardName(card)} (${countText(hand.tags[at])})` : cardName(card)));
  return hand.total ? `${listed(cards)}: ${totalName(hand.total)}` : listed(cards);
}

/** @param {QuestionView} question */
function spokenQuestion({ prompt, cards, up, results }) {
  if (!results) return [listed(cards.map(cardName)), up && _("The dealer shows %(card)s.", { card: cardName(up) }), prompt];
  const chosen = results.bars.find(({ key }) => key === results.chosen);
  return [chosen && _("The class plays: %(choice)s.", { choice: chosen.label }), answerText(results), ...results.reasons];
}
