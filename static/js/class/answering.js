/** A student's answer: the buttons or the number pad, the receipt, and the verdict. */

import { watcher } from "../changes.js";
import { element, find, findAll, handOverFocus, setText } from "../dom.js";
import { _ } from "../language.js";
import { setUpNumberPad, turnPadTo } from "../number-pad.js";
import { countText } from "../numbers.js";
import { pressesOnce } from "../once.js";
import { Outbox } from "./outbox.js";
import { answerText, showSlip } from "./question.js";

/** @import { Unsent } from "./outbox.js" */
/** @import { Question, Results, Room, Send, You } from "./types.js" */

const [choices, receipt, missed] = [find(".choices"), find(".receipt"), find(".missed")];
const [numberChanged, momentChanged] = [watcher(), watcher()];

/** @type {Question | null} */
let asked = null;
/** @type {You | null} Only if it holds an answer to this question. */
let own = null;
let paused = false;
/** @type {HTMLInputElement} */
let field;
/** @type {Outbox} */
let outbox;

/**
 * @param {Send} send
 * @param {string} student their number, since pupils may share a tablet
 */
export function setUpAnswering(send, student) {
  outbox = new Outbox(student, send, showFate);
  const give = async (/** @type {string} */ answer, /** @type {string} */ label) => {
    if (!asked) return;
    await outbox.post({ question: asked.number, answer, label });
    if (outbox.unsent?.state !== "refused" || !isOpen(outbox.unsent) || field.value !== answer) return;
    field.setAttribute("aria-invalid", "true");
    field.select();
  };
  field = setUpNumberPad(find(".number-pad"), (typed) => give(typed, typed.trim()));
  choices.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && give(target.value, target.textContent ?? ""));
  pressesOnce(find("button", missed), () => {
    handOverFocus(missed, find(asked ? ".prompt" : ".step-line h1"));
    outbox.clear();
  });
}

/** @type {(unsent: Unsent) => boolean} */
const isOpen = ({ question }) => question === asked?.number && !asked.results;

/**
 * @param {Room} room
 * @param {You | null} you
 */
export function showAnswering({ question, switches }, you) {
  asked = question;
  own = question && you?.question === question.number ? you : null;
  paused = switches.paused;
  if (question) showWaysToAnswer(question);
  // Every new connection and every end of a pause brings the room afresh.
  const { unsent } = outbox;
  if (unsent?.state === "waiting" && !(paused && isOpen(unsent))) outbox.post(unsent);
  showFate();
}

/** @param {Question} question */
function showWaysToAnswer(question) {
  const typed = !question.choices.length;
  find(".typing").hidden = !typed || Boolean(question.results);
  for (const part of findAll(".question > :not(.receipt)")) part.inert = paused;
  turnPadTo(`${outbox.student} ${question.number}`);
  if (numberChanged(question.number)) {
    const buttons = question.choices.map(([value, label]) => element("button", label, { type: "button", className: "button", value }));
    choices.replaceChildren(...buttons);
  }
  // A reveal and a pause take the buttons away, and the focus with them.
  if (momentChanged([question.number, Boolean(question.results), paused])) {
    // Not the first choice, which a stray key would then send.
    (typed && !question.results ? field : find(".prompt")).focus({ preventScroll: true });
  }
}

/** Whether the answer is sent, waiting or refused. A refusal outlasts its question, in a line of its own. */
function showFate() {
  const { unsent } = outbox;
  const current = unsent && isOpen(unsent) ? unsent : null;
  const late = unsent?.state === "refused" && !current && unsent.label ? unsent : null;
  missed.hidden = !late;
  setText(find("p", missed), late ? refusalText(late) : "");
  if (!asked) return;
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll("button", choices))) {
    button.setAttribute("aria-pressed", String(button.value === own?.answer));
    button.classList.toggle("unsent", button.value === current?.answer && current.state !== "refused");
  }
  const label = own?.answer ? labelOf(asked, own.answer) : "";
  if (asked.results) showVerdict(asked.results, label, Boolean(unsent?.label) && unsent?.question === asked.number);
  else if (current) showUnsent(current, label);
  else showReceipt(label && (paused ? _("Sent: %(answer)s.", { answer: label }) : _("Sent: %(answer)s. You can still change it.", { answer: label })));
}

/**
 * @param {Unsent} unsent
 * @param {string} earlier the answer that the room has, if any
 */
function showUnsent(unsent, earlier) {
  const answer = unsent.label;
  if (unsent.state === "refused") {
    showReceipt(`${refusalText(unsent)} ${earlier && _("Your answer is still %(answer)s.", { answer: earlier })}`.trim(), "mistake");
  } else if (unsent.state === "sending") showReceipt(_("Sending %(answer)s…", { answer }));
  else if (paused) showReceipt(_("Waiting: %(answer)s. It goes out when the pause ends.", { answer }));
  else showReceipt(_("Waiting: %(answer)s. Keep this page open, and it goes out when the connection is back.", { answer }));
}

/** @param {Unsent} unsent */
function refusalText({ question, label: answer, reason = "" }) {
  if (!answer) return reason;
  if (question === asked?.number) return _("Your answer “%(answer)s” was not counted. %(reason)s", { answer, reason });
  return _("Your answer “%(answer)s” to an earlier question was not counted. %(reason)s", { answer, reason });
}

/**
 * @param {Question} question
 * @param {string} key
 */
function labelOf({ kind, choices }, key) {
  return choices.find(([each]) => each === key)?.[1] ?? (kind === "total" ? key : countText(Number(key)));
}

/**
 * @param {Results} results
 * @param {string} label
 * @param {boolean} tried the student gave an answer that the room has not taken
 */
function showVerdict(results, label, tried) {
  const right = results.bars.find(({ option }) => option.key === own?.answer)?.option.right;
  const said = _("You said %(answer)s.", { answer: label });
  if (right) showReceipt(_("Right: %(answer)s", { answer: label }), "right");
  else if (right === false) showReceipt(`${said} ${answerText(results)}`, "mistake");
  else if (label) showReceipt(said);
  else showReceipt(tried ? "" : _("You did not answer this one."));
  showSlip(own?.slip ?? null, _("You may have thought:"), results.reasons);
}

/**
 * @param {string} text
 * @param {string} [verdict]
 */
function showReceipt(text, verdict = "advice") {
  setText(receipt, text);
  receipt.dataset.verdict = verdict;
}
