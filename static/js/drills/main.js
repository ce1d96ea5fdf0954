/** One drill: fetches a question, sends the answer and shows the marking. The server does the rest. */

import { post, Refusal } from "../api.js";
import { find, handOverFocus, setText } from "../dom.js";
import { _ } from "../language.js";
import { listenForAnswers, offerToGo, refuseTyped, showGiven, takeAnswers } from "./controls.js";
import { countdownSeconds, dealRun, pauseRun, stopRun } from "./dealing.js";
import { optionsOpen, refuseOptions, setUpOptions, showSetup } from "./options.js";
import { showStanding } from "./progress.js";
import * as count from "./scenes/count.js";
import * as play from "./scenes/play.js";
import * as total from "./scenes/total.js";
import * as tray from "./scenes/tray.js";
import * as trueCount from "./scenes/true-count.js";

/** @import { Asked, Marking, Scene, Setup } from "./types.js" */

/** @type {Record<string, Scene>} */
const SCENES = {
  total,
  strategy: play,
  "running-count": count,
  "decks-left": tray,
  "true-count": trueCount,
  "index-plays": play,
};
const MOVE_ON_MS = 1200;

const page = find(".drill");
const scene = SCENES[page.dataset.drill ?? ""];
const route = `/api/page/drills/${page.dataset.drill}`;
const again = find(".again");
const interruption = find(".interruption");

/** @type {Setup} */
let setup = JSON.parse(page.dataset.setup ?? "");
/** @type {Asked} */
let asked;
/** Counts requests, so that a reply that has been overtaken is dropped. */
let latest = 0;
let movingOn = 0;

/** @param {"waiting" | "dealing" | "asking" | "checking" | "marked" | "interrupted"} state */
function enter(state) {
  page.dataset.state = state;
  clearTimeout(movingOn);
  stopRun();
  again.textContent = "";
  // The buttons keep their look for the moment that a marking takes.
  if (state === "checking") return;
  takeAnswers(state === "asking", state === "asking" ? asked.why_not : {});
  offerToGo(_("Next"), state === "marked" ? () => ask(setup) : null);
}

/**
 * @param {string} headline
 * @param {string} text
 * @param {string} [verdict]
 */
function say(headline, text, verdict) {
  const heading = find(".feedback h2");
  if (verdict) heading.dataset.verdict = verdict;
  else delete heading.dataset.verdict;
  setText(heading, headline);
  setText(find(".why"), text);
}

/**
 * @param {string} reason
 * @param {string} offer
 * @param {Setup} next
 */
function interrupt(reason, offer, next) {
  enter("interrupted");
  say(_("No question yet"), "");
  interruption.hidden = false;
  find("p", interruption).textContent = reason;
  const button = find("button", interruption);
  button.textContent = offer;
  button.onclick = () => ask(next);
  button.focus({ preventScroll: true });
}

/** @param {Setup} wanted */
async function ask(wanted) {
  const request = ++latest;
  enter("waiting");
  try {
    const reply = await post(`${route}/question`, wanted);
    if (request !== latest) return;
    setup = wanted;
    showSetup(setup);
    find(".terms").textContent = scene.suit(setup).join(" · ");
    if (reply.obstacle) interrupt(reply.obstacle.reason, reply.obstacle.offer, reply.obstacle.setup);
    else put(reply);
  } catch (error) {
    if (request !== latest) return;
    const { message } = /** @type {Error} */ (error);
    if (optionsOpen()) refuseOptions(message);
    if (error instanceof Refusal) interrupt(message, _("Keep the rules as they were"), setup);
    else interrupt(message, _("Try again"), wanted);
  }
}

/** @param {Asked & {question: any}} question */
function put(question) {
  asked = question;
  handOverFocus(interruption, find(".go"));
  interruption.hidden = true;
  page.classList.remove("revealed");
  page.dataset.shown = asked.id;
  showGiven("");
  showStanding(document, asked);
  find(".spoken").textContent = scene.show(asked);
  if (scene !== count) return takeAnswer(asked.hint);
  enter("dealing");
  const tip = asked.progress.met ? "" : _("Open Options for other systems, a set pace or a timed deck.");
  say(_("Keep the count"), `${asked.hint} ${tip}`);
  dealRun(question.question, setup.options.pace, takeAnswer);
}

/** @param {string} hint */
function takeAnswer(hint) {
  enter("asking");
  say(asked.prompt, hint);
}

/** @param {string} given */
async function answer(given) {
  if (page.dataset.state !== "asking") return;
  const request = ++latest;
  enter("checking");
  try {
    const reply = await post(`${route}/answer`, { id: asked.id, answer: given, seconds: countdownSeconds() });
    if (request !== latest) return;
    if (reply.stale) {
      await ask(setup);
      again.textContent = _("Another tab had moved on, so that answer was not marked.");
      return;
    }
    showMarking(reply.marking, reply.given);
    showStanding(document, reply);
  } catch (error) {
    if (request !== latest) return;
    enter("asking");
    again.textContent = /** @type {Error} */ (error).message;
    if (error instanceof Refusal) refuseTyped(scene !== total || !/^\s*\d\d?\s*$/.test(given));
  }
}

/**
 * @param {Marking} marking
 * @param {string} given
 */
function showMarking({ verdict, headline, reasons, working }, given) {
  enter("marked");
  page.classList.add("revealed");
  showGiven(given);
  scene.reveal(working);
  say(headline, reasons.join(" "), verdict === "close" ? "advice" : verdict);
  if (setup.options.move_on && verdict === "right") movingOn = setTimeout(() => ask(setup), MOVE_ON_MS);
}

listenForAnswers(answer);
setUpOptions(() => setup, {
  opened() {
    clearTimeout(movingOn);
    pauseRun();
  },
  changed: ask,
  closed() {
    // Back to the drill, or the next Enter would open the options again.
    const next = ".interruption:not([hidden]) button, .answers input:read-write, .go";
    find(next).focus({ preventScroll: true });
  },
});
ask(setup);
