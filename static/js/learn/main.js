/** A lesson's page. It holds no answer: it sends each move, and draws the screen that comes back. */

import { post, Refusal } from "../api.js";
import { askFirst } from "../confirm.js";
import { find, findAll, wait } from "../dom.js";
import { _ } from "../language.js";
import { turnPadTo } from "../number-pad.js";
import { pressesOnce, SETTLE_MS, takePress } from "../once.js";
import { showBoard } from "./board.js";
import { askAgain, onMove, showControls } from "./controls.js";
import { showProblem, showWords } from "./words.js";

/** @import { Reply } from "./types.js" */

const course = find(".course");
const entries = findAll("#contents [data-step]");
const names = entries.map((entry) => entry.dataset.step ?? "");

/** @type {Reply | null} */
let shown = null;
/** @type {[string, string]} */
let lastAsked = ["show", ""];
/** @type {string[]} Keys of a keypad that were pressed while the last was on its way. */
const ahead = [];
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
  try {
    const request = { command, value, step: shown?.step, revision: shown?.revision };
    /** @type {Reply} */
    const reply = await post(`/api/page/learn/${course.dataset.lesson}`, request, _("Working out the figures…"));
    const wasStale = command !== "show" && !reply.carried_out;
    showProblem(wasStale ? _("The lesson had moved on, perhaps in another tab. This is where it is now.") : (reply.notice ?? ""));
    await show(reply, command === "move" && reply.carried_out && reply.step === shown?.step);
  } catch (error) {
    ahead.length = 0;
    showProblem(error instanceof Error ? error.message : String(error), !(error instanceof Refusal));
    if (error instanceof Refusal && shown?.screen.controls?.kind === "number") askAgain();
  }
  setBusy(false);
  const next = ahead.shift();
  if (shown?.screen.controls?.keys.some(({ move, enabled }) => move === next && enabled)) ask("move", next);
  else ahead.length = 0;
}

/** @param {boolean} state */
function setBusy(state) {
  busy = state;
  course.ariaBusy = String(state);
  // These links take the place of the last step's buttons.
  find(".ways-on").inert = state;
}

/**
 * @param {Reply} reply
 * @param {boolean} follows whether it is what a move made of the screen on show
 */
async function show(reply, follows) {
  const before = follows ? (shown?.screen ?? null) : null;
  const { board, controls } = reply.screen;
  const keepsKeypad = controls?.kind === "keypad" && before?.controls?.kind === "keypad";
  const isFirst = !shown;
  shown = reply;
  // The words wait for the cards, so that they never tell what has yet to be seen.
  await showBoard(board, before?.board ?? null);
  showWords(reply);
  showControls(controls);
  turnPadTo(`${reply.step} ${reply.revision}`);
  showPlace(reply);
  if (controls?.kind === "number") find(".number-pad input").focus({ preventScroll: true });
  else if (!isFirst && !keepsKeypad) find("#step-title").focus({ preventScroll: true });
  if (keepsKeypad) return;
  ahead.length = 0;
  // A second tap this soon after the buttons have changed was aimed at the old ones.
  if (!isFirst) await wait(SETTLE_MS);
}

/** @param {Reply} reply */
function showPlace({ step, done, screen }) {
  const isLast = place() === names.length - 1;
  course.dataset.step = step;
  course.classList.toggle("answered", screen.done);
  find(".place").textContent = `${place() + 1}/${names.length}`;
  find(".step-back").ariaDisabled = String(place() === 0);
  // Under a keypad it keeps its place, so that it never appears beneath a thumb that is still tapping.
  find(".step-on").hidden = isLast || !(screen.done || screen.controls?.kind === "keypad");
  find(".step-on").ariaDisabled = String(!screen.done);
  find(".ways-on").hidden = !isLast;
  find("progress").setAttribute("value", String(names.filter((name) => done.includes(name)).length));
  entries.forEach((entry, at) => {
    entry.ariaCurrent = at === place() ? "step" : null;
    find(".ticked", entry).hidden = !done.includes(names[at]);
  });
}

/** @type {(selector: string, act: () => void) => void} */
const onClick = (selector, act) => pressesOnce(find(selector), act);

/** @param {string} move */
function makeMove(move) {
  // On a keypad, the same key twice is two cards.
  const onKeypad = shown?.screen.controls?.kind === "keypad";
  if (!onKeypad) takePress();
  if (busy && onKeypad) ahead.push(move);
  else ask("move", move);
}

async function restart() {
  const detail = _("This clears your answers in this lesson.");
  if (await askFirst({ question: _("Start this lesson again?"), detail, yes: _("Clear and start again") })) ask("restart");
}

onMove(makeMove);
onClick(".step-on", () => shown?.screen.done && ask("go", names[place() + 1]));
onClick(".step-back", () => place() > 0 && ask("go", names[place() - 1]));
onClick(".repeat", () => ask("repeat"));
onClick(".retry", () => ask(...lastAsked));
onClick(".restart", restart);
entries.forEach((entry, at) => pressesOnce(entry, () => ask("go", names[at])));
ask("show");
