/** A lesson's page. It holds no answer: it sends each move, and draws the screen that comes back. */

import { askFirst } from "../../components/confirm.js";
import { Exercise } from "../../components/exercise/exercise.js";
import { Forbidden, post, Refusal } from "../../lib/api.js";
import { find, findAll, handOverFocus, showLine, wait } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { pressesOnce, SETTLE_MS } from "../../lib/once.js";

/** @import { StepReply } from "webapp/lessons/study.py" */

const lesson = find(".lesson");
const exercise = new Exercise(find(".exercise"), (move) => ask("move", move));
const entries = findAll("#contents [data-step]");
const names = entries.map((entry) => entry.dataset.step ?? "");

/** @type {StepReply | null} */
let shown = null;
/** @type {[string, string]} */
let lastAsked = ["show", ""];
let busy = false;

const place = () => names.indexOf(shown?.step ?? "");

/**
 * @param {string} command
 * @param {string} [value]
 */
async function ask(command, value = "") {
  if (busy) return;
  setBusy(true);
  lastAsked = [command, value];
  const isLook = command === "show" || command === "open";
  try {
    const request = { command, value, step: shown?.step, revision: shown?.revision };
    /** @type {StepReply} */
    const reply = await post(lesson.dataset.calls ?? "", request, _("Working out the figures…"));
    if (command === "open") forgetLinkedStep();
    // The list of steps is of another edition. A mere look does not settle which one it will be.
    if (reply.edition !== lesson.dataset.edition && (!isLook || reply.revision)) return location.reload();
    const wasStale = !isLook && !reply.carried_out;
    showProblem(wasStale ? _("The lesson had moved on, perhaps in another tab. This is where it is now.") : (reply.notice ?? ""));
    await show(reply, command === "move" && reply.carried_out && reply.step === shown?.step);
  } catch (error) {
    if (error instanceof Forbidden && findAll(".whose").length) return leave();
    exercise.dropKeysAhead();
    showProblem(error instanceof Error ? error.message : String(error), !(error instanceof Refusal));
    if (error instanceof Refusal) exercise.answer?.askAgain();
  }
  setBusy(false);
}

/** The assignment is no longer open on this device. The server's page says so. */
function leave() {
  lesson.replaceChildren();
  location.reload();
}

/** Or a reload would go back to it. */
function forgetLinkedStep() {
  const address = new URL(location.href);
  address.searchParams.delete("step");
  history.replaceState(null, "", address);
}

/** @param {boolean} state */
function setBusy(state) {
  busy = state;
  lesson.ariaBusy = String(state);
  // These links take the place of the last step's buttons.
  find(".ways-on").inert = state;
  exercise.setBusy(state);
}

/**
 * @param {StepReply} reply
 * @param {boolean} follows whether it is what a move made of the screen on show
 */
async function show(reply, follows) {
  const { step, part, link, revision, screen } = reply;
  // Isolated, so that a title in a right-to-left script does not reorder what follows it.
  const title = part ? `\u2068${reply.title}\u2069 ${part}` : reply.title;
  const isFirst = !shown;
  shown = reply;
  const keepsKeypad = await exercise.show(screen, { title, about: `${step} ${revision}`, follows });
  showPlace(reply);
  showLine(find(".slide-link"), link?.label ?? "");
  if (link) find(".slide-link").setAttribute("href", link.path);
  if (!isFirst && lesson.matches(".own-lesson") && !follows) scrollTo(0, 0);
  exercise.answer?.focus(isFirst || keepsKeypad ? undefined : exercise.title);
  // A second tap this soon after the buttons have changed was aimed at the old ones.
  if (!isFirst && !keepsKeypad) await wait(SETTLE_MS);
}

/** @param {StepReply} reply */
function showPlace({ step, done, screen, can_repeat: canRepeat }) {
  const isLast = place() === names.length - 1;
  lesson.dataset.step = step;
  find(".repeat").hidden = !(canRepeat && screen.done);
  find(".place").textContent = `${place() + 1}/${names.length}`;
  find(".step-back").ariaDisabled = String(place() === 0);
  // Under a keypad it keeps its place, so that it never appears beneath a thumb that is still tapping.
  find(".step-on").hidden = isLast || !(screen.done || exercise.isOnKeypad);
  find(".step-on").ariaDisabled = String(!screen.done);
  find(".ways-on").hidden = !isLast;
  const gauge = find("progress");
  gauge.setAttribute("value", String("pages" in gauge.dataset ? place() + 1 : names.filter((name) => done.includes(name)).length));
  entries.forEach((entry, at) => {
    entry.ariaCurrent = at === place() ? "step" : null;
    find(".ticked", entry).hidden = !done.includes(names[at]);
  });
}

/**
 * @param {string} text empty once all is well
 * @param {boolean} [canRetry]
 */
function showProblem(text, canRetry = false) {
  if (!canRetry) handOverFocus(find(".retry"), exercise.title);
  find(".words .problem").hidden = !text;
  find(".words [role=alert]").textContent = text;
  find(".retry").hidden = !canRetry;
}

/** @type {(selector: string, act: () => void) => void} */
const onClick = (selector, act) => pressesOnce(find(selector), act);

async function restart() {
  const detail = _("This clears your answers in this lesson.");
  if (await askFirst({ question: _("Start this lesson again?"), detail, yes: _("Clear and start again") })) ask("restart");
}

onClick(".step-on", () => shown?.screen.done && ask("go", names[place() + 1]));
onClick(".step-back", () => place() > 0 && ask("go", names[place() - 1]));
onClick(".repeat", () => ask("repeat"));
onClick(".retry", () => ask(...lastAsked));
for (const button of findAll(".restart")) pressesOnce(button, restart);
entries.forEach((entry, at) => pressesOnce(entry, () => ask("go", names[at])));
const onlyIf = (/** @type {Element} */ focused) => !focused.closest("input, .drop-menu");
// A presenter's clicker sends the page keys.
onKeys(["ArrowRight", "PageDown"], find(".step-on"), { onlyIf });
onKeys(["ArrowLeft", "PageUp"], find(".step-back"), { onlyIf });
onKeys(["Enter"], find(".step-on"), { onlyIf: (focused) => exercise.hasIdleFocus(focused) });
const linked = new URLSearchParams(location.search).get("step") ?? "";
ask(linked ? "open" : "show", linked);
