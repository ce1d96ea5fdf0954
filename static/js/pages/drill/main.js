/** One drill: fetches a question, sends the answer and shows the marking. The server does the rest. */

import { Answer } from "../../components/answer/answer.js";
import { showStanding } from "../../components/drill-progress.js";
import { IndexWait } from "../../components/index-wait.js";
import { Forbidden, post, Refusal } from "../../lib/api.js";
import { find, findAll, handOverFocus, setText, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal } from "../../lib/numbers.js";
import { takePress } from "../../lib/once.js";
import { setUpGoButton } from "./go-button.js";
import { setUpDrillOptions } from "./options.js";

/** @import { Marking } from "webapp/drills/drill.py" */
/** @import { Blocked, DrillStanding, Marked, Reached, Stale, TimedTask, Unlisted } from "webapp/drills/practice.py" */
/** @import { DrillSetup } from "webapp/drills/setup.py" */
/** @import { Asked, Scene } from "./scene.js" */

const MOVE_ON_MS = 1200;

const page = find(".drill");
/** @type {Scene} */
let scene = {};
/** @type {ReturnType<NonNullable<Scene["setUpLeadIn"]>> | undefined} */
let leadIn;
const isAssigned = "assigned" in page.dataset;
const dialog = /** @type {HTMLDialogElement} */ (find(".drill-options"));
const again = find(".again");
const interruption = find(".interruption");
const indexWait = new IndexWait(find(".index-wait"));

/** @type {DrillSetup} */
let setup = JSON.parse(page.dataset.setup ?? "");
/** @type {Asked} */
let asked;
/** Counts requests, so that a reply that has been overtaken is dropped. */
let latest = 0;
let movingOn = 0;

/**
 * @template Reply
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Reply>}
 */
async function call(route, body) {
  try {
    return await post(`${page.dataset.calls}/${route}`, body);
  } catch (error) {
    if (isAssigned && error instanceof Forbidden) leave();
    throw error;
  }
}

/** For an assignment that is handed in or no longer open here. The server's page says which. */
function leave() {
  latest++;
  enter("waiting");
  location.reload();
}

/** @param {"waiting" | "listing" | "dealing" | "asking" | "checking" | "marked" | "interrupted"} state */
function enter(state) {
  page.dataset.state = state;
  clearTimeout(movingOn);
  leadIn?.stop();
  again.textContent = "";
  // The buttons keep their look for the moment that a marking takes.
  if (state === "checking") return;
  answer.setOpen(state === "asking", state === "asking" ? asked.why_not : {});
  if (state === "asking") answer.focus();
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
 * @param {Unlisted} reply
 * @returns {Promise<boolean>} false if other options were chosen meanwhile
 */
function waitForList({ wanted }) {
  enter("listing");
  say(_("No question yet"), _("The index plays are worked out once for these rules and this system, and then kept."));
  handOverFocus(interruption, find(".go"));
  interruption.hidden = true;
  return indexWait.until(wanted.rules, wanted.system);
}

/**
 * @param {DrillSetup} wanted
 * @param {string[]} [chosen] the rules and options that the learner has just changed, to be remembered
 */
async function ask(wanted, chosen = []) {
  const request = ++latest;
  indexWait.cancel();
  enter("waiting");
  try {
    /** @type {Asked | Blocked | Reached | Unlisted} */
    const reply = await call("question", { ...wanted, chosen });
    await sceneBuilt;
    if (request !== latest) return;
    if ("reached" in reply) return leave();
    setup = wanted;
    showSetup(setup);
    find(".terms").textContent = scene.adapt?.(setup, "id" in reply ? reply : undefined).join(" · ") ?? "";
    if ("id" in reply) put(reply);
    else if ("obstacle" in reply) interrupt(reply.obstacle.reason, reply.obstacle.offer, () => ask(reply.obstacle.setup));
    else if (await waitForList(reply)) await ask(setup);
  } catch (error) {
    if (request !== latest) return;
    const { message } = /** @type {Error} */ (error);
    if (dialog.open) refuseOptions(message);
    if (error instanceof Refusal) interrupt(message, _("Keep the rules as they were"), () => ask(setup));
    else interrupt(message, _("Try again"), () => ask(wanted, chosen));
  }
}

/** @param {Asked} question */
function put(question) {
  asked = question;
  handOverFocus(interruption, find(".go"));
  interruption.hidden = true;
  page.classList.remove("revealed");
  page.dataset.shown = asked.id;
  answer.turnTo(asked.id);
  showNotice(asked.notice);
  showProgress(asked);
  find(".spoken").textContent = scene.show?.(asked) ?? "";
  if (!leadIn) return takeAnswer(asked.hint);
  enter("dealing");
  leadIn.begin(asked);
}

/** @param {DrillStanding} standing */
function showProgress(standing) {
  showStanding(document, standing);
  if (!standing.goal) return;
  const { right, needed } = standing.goal;
  find(".tally-text").textContent = right < needed ? _("%(right)s of %(needed)s right", { right, needed }) : _("Goal reached");
  for (const part of ["--learnt", "--met"]) find(".meter").style.setProperty(part, String(right / needed));
}

/** @param {string | null} text said once on a page, and until the next answer */
function showNotice(text) {
  if (text && text !== find(".held-back").textContent) showLine(find(".held-back"), text);
}

/**
 * The server keeps the time, and gives out the task only once its clock runs.
 * @template Task
 * @param {(task: Task) => void} begin
 */
async function startClock(begin) {
  const request = ++latest;
  offerToGo(_("Start"), null);
  try {
    /** @type {(TimedTask & {question: Task}) | Stale} */
    const reply = await call("start", { id: asked.id });
    if (request !== latest) return;
    again.textContent = "";
    if ("stale" in reply) await ask(setup);
    else begin(reply.question);
  } catch (error) {
    if (request !== latest) return;
    again.textContent = /** @type {Error} */ (error).message;
    offerToGo(_("Start"), () => startClock(begin));
  }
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
async function check(given) {
  if (page.dataset.state !== "asking") return false;
  const request = ++latest;
  enter("checking");
  try {
    /** @type {Marked | Stale | Unlisted} */
    const reply = await call("answer", { id: asked.id, answer: given });
    if (request !== latest) return false;
    if ("wanted" in reply) {
      if (!(await waitForList(reply))) return false;
      takeAnswer(asked.hint);
      return await check(given);
    }
    if ("stale" in reply) {
      await ask(setup);
      again.textContent = _("Another tab had moved on, so that answer was not marked.");
      return false;
    }
    showMarking(reply.marking, reply.given);
    showProgress(reply);
    if (reply.seconds) showTime(reply.seconds, reply.in_a_row);
    if (reply.goal && reply.goal.right >= reply.goal.needed) offerToGo(_("Finish"), leave);
    return true;
  } catch (error) {
    if (request !== latest) return false;
    enter("asking");
    again.textContent = /** @type {Error} */ (error).message;
    if (error instanceof Refusal) answer.askAgain();
    return false;
  }
}

/** @type {(seconds: number, run: Marked["in_a_row"]) => void} */
function showTime(seconds, run) {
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
  answer.showGiven(given);
  scene.reveal?.(working, asked);
  say(headline, reasons.join(" "), verdict === "mistake" ? "mistake" : "right");
  // A near tie and an exception to the chart are right too, but wait for their remark to be read.
  if (setup.options.move_on && verdict === "right") movingOn = setTimeout(() => ask(setup), MOVE_ON_MS);
}

async function buildScene() {
  if (page.dataset.scene) scene = await import(`./scenes/${page.dataset.scene}.js`);
  scene.build?.(find(".scene"));
  leadIn = scene.setUpLeadIn?.({ setup: () => setup, say, offerToGo, startClock, takeAnswer });
}

const answer = new Answer(find(".answering"), (given) => answerOnce(() => check(given)), { keysIn: page });
answer.show(JSON.parse(page.dataset.controls ?? ""));
// Among buttons, Next lies before the last two, where the table has Deal.
findAll("[data-move]").at(-2)?.before(find(".go"));
const { offerToGo, answerOnce } = setUpGoButton(find(".go"), answer.field);
// Not awaited here, since the controls would then miss a press that comes first.
const sceneBuilt = buildScene();
const { showSetup, refuseOptions } = setUpDrillOptions(page, dialog, () => setup, {
  opened() {
    clearTimeout(movingOn);
    leadIn?.pause();
  },
  changed: ask,
  closed() {
    // Back to the drill, or the next Enter would open the options again.
    const next = ":is(.interruption, .index-wait):not([hidden]) button, .number-pad:not([hidden]) input:read-write, .go";
    find(next).focus({ preventScroll: true });
  },
});
ask(setup);
