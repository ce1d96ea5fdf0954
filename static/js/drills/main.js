/** One drill: fetches a question, sends the answer and shows the marking. The server does the rest. */

import { post, Refusal } from "../api.js";
import { find, findAll, handOverFocus, setText } from "../dom.js";
import { _ } from "../language.js";
import { decimal } from "../numbers.js";
import { takePress } from "../once.js";
import { listenForAnswers, offerToGo, refuseTyped, showGiven, takeAnswers, turnTo } from "./controls.js";
import { dealRun, pauseRun, stopRun, turnedOf } from "./dealing.js";
import { optionsOpen, refuseOptions, setUpOptions, showSetup } from "./options.js";
import { showStanding } from "./progress.js";
import * as count from "./scenes/count.js";
import * as play from "./scenes/play.js";
import * as total from "./scenes/total.js";
import * as tray from "./scenes/tray.js";
import * as trueCount from "./scenes/true-count.js";

/** @import { Asked, Marking, Scene, Setup, Standing } from "./types.js" */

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
 * @param {() => void} take the offer
 */
function interrupt(reason, offer, take) {
  enter("interrupted");
  say(_("No question yet"), "");
  interruption.hidden = false;
  find("p", interruption).textContent = reason;
  const button = find("button", interruption);
  button.textContent = offer;
  button.onclick = () => {
    takePress();
    take();
  };
  button.focus({ preventScroll: true });
}

/**
 * @param {Setup} wanted
 * @param {string[]} [chosen] the rules and options that the learner has just changed, to be remembered
 */
async function ask(wanted, chosen = []) {
  const request = ++latest;
  enter("waiting");
  try {
    const reply = await post(`${route}/question`, { ...wanted, chosen });
    if (request !== latest) return;
    setup = wanted;
    showSetup(setup);
    find(".terms").textContent = scene.suit(setup, reply).join(" · ");
    if (reply.obstacle) interrupt(reply.obstacle.reason, reply.obstacle.offer, () => ask(reply.obstacle.setup));
    else put(reply);
  } catch (error) {
    if (request !== latest) return;
    const { message } = /** @type {Error} */ (error);
    if (optionsOpen()) refuseOptions(message);
    if (error instanceof Refusal) interrupt(message, _("Keep the rules as they were"), () => ask(setup));
    else interrupt(message, _("Try again"), () => ask(wanted, chosen));
  }
}

/** @param {Asked & {question: any}} question */
function put(question) {
  asked = question;
  handOverFocus(interruption, find(".go"));
  interruption.hidden = true;
  page.classList.remove("revealed");
  page.dataset.shown = asked.id;
  turnTo(asked.id);
  showNotice(asked.notice);
  showStanding(document, asked);
  find(".spoken").textContent = scene.show(asked);
  if (scene !== count) return takeAnswer(asked.hint);
  enter("dealing");
  const tip = asked.progress.met ? "" : _("Open Options for other systems, a set pace or a timed deck.");
  say(_("Keep the count"), `${asked.hint} ${tip}`);
  if (!question.question.held_back) deal(question.question.showings, false);
  else if (turnedOf(asked.id)) startClock();
  else offerToGo(_("Start"), startClock);
}

/** @param {string | null} text said once on a page, and until the next answer */
function showNotice(text) {
  if (!text || text === find(".held-back").textContent) return;
  Object.assign(find(".held-back"), { textContent: text, hidden: false });
}

/** The server keeps the time, and gives out the deck only once its clock runs. */
async function startClock() {
  const request = ++latest;
  offerToGo(_("Start"), null);
  try {
    const reply = await post(`${route}/start`, { id: asked.id });
    if (request !== latest) return;
    if (reply.stale) await ask(setup);
    else deal(reply.question.showings, true);
  } catch (error) {
    if (request !== latest) return;
    again.textContent = /** @type {Error} */ (error).message;
    offerToGo(_("Start"), startClock);
  }
}

/**
 * @param {string[][][]} showings
 * @param {boolean} timed
 */
function deal(showings, timed) {
  again.textContent = "";
  const hint = timed ? _("The clock stops when you answer.") : _("Give the count after the last card.");
  dealRun({ id: asked.id, showings, pace: setup.options.pace, timed }, () => takeAnswer(hint));
}

/** @param {string} hint */
function takeAnswer(hint) {
  enter("asking");
  say(asked.prompt, hint);
}

/**
 * @param {string} given
 * @returns {Promise<boolean>} whether it was marked
 */
async function answer(given) {
  if (page.dataset.state !== "asking") return false;
  const request = ++latest;
  enter("checking");
  try {
    const reply = await post(`${route}/answer`, { id: asked.id, answer: given });
    if (request !== latest) return false;
    if (reply.stale) {
      await ask(setup);
      again.textContent = _("Another tab had moved on, so that answer was not marked.");
      return false;
    }
    showMarking(reply.marking, reply.given);
    showStanding(document, reply);
    if (reply.seconds) showTime(reply);
    return true;
  } catch (error) {
    if (request !== latest) return false;
    enter("asking");
    again.textContent = /** @type {Error} */ (error).message;
    if (error instanceof Refusal) refuseTyped(scene !== total || !/^\s*\d\d?\s*$/.test(given));
    return false;
  }
}

/** @param {Standing & {seconds: number}} marked */
function showTime({ seconds, in_a_row: run }) {
  find(".so-far").textContent = _("Your time: %(seconds)s s", { seconds: decimal(seconds, 1) });
  if (run?.right) again.textContent = _("Right in a row: %(right)s of %(needed)s. The slowest of them counts for your best time.", run);
}

/**
 * @param {Marking} marking
 * @param {string} given
 */
function showMarking({ verdict, headline, reasons, working }, given) {
  enter("marked");
  page.classList.add("revealed");
  for (const notice of findAll(".notices p")) notice.hidden = true;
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
