/** A student's answer: the buttons or the number pad, the receipt, and the verdict. */

import { watcher } from "../changes.js";
import { element, find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { setUpNumberPad } from "../number-pad.js";
import { countText } from "../numbers.js";
import { answerText, showSlip } from "./question.js";

/** @import { Question, Results, Room, Send, You } from "./types.js" */

const [choices, receipt] = [find(".choices"), find(".receipt")];
const [numberChanged, momentChanged] = [watcher(), watcher()];

/** @type {Question | null} */
let asked = null;
/** @type {HTMLInputElement} */
let field;

/** @param {Send} send */
export function setUpAnswering(send) {
  const answer = async (/** @type {string} */ given) => {
    const question = asked?.number;
    showReceipt(_("Sending…"));
    const reply = await send({ action: "answer", question, answer: given });
    if (reply.type !== "refused" || question !== asked?.number || asked?.results) return;
    showReceipt(reply.message, "mistake");
    field.setAttribute("aria-invalid", "true");
    field.select();
  };
  field = setUpNumberPad(find(".number-pad"), answer);
  choices.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && answer(target.value));
}

/**
 * @param {Room} room
 * @param {You | null} you
 */
export function showAnswering({ question, switches }, you) {
  asked = question;
  if (!question) return;
  const own = you?.question === question.number ? you : null;
  const typed = !question.choices.length;
  find(".typing").hidden = !typed || Boolean(question.results);
  find(".question").inert = switches.paused;
  if (numberChanged(question.number)) {
    const buttons = question.choices.map(([value, label]) => element("button", label, { type: "button", className: "button", value }));
    choices.replaceChildren(...buttons);
    field.value = "";
    field.removeAttribute("aria-invalid");
  }
  // A reveal and a pause take the buttons away, and the focus with them.
  if (momentChanged([question.number, Boolean(question.results), switches.paused])) {
    // Not the first choice, which a stray key would then send.
    (typed && !question.results ? field : find(".prompt")).focus({ preventScroll: true });
  }
  for (const button of findAll("button", choices)) button.setAttribute("aria-pressed", String(button.getAttribute("value") === own?.answer));
  const label = own?.answer ? labelOf(question, own.answer) : "";
  if (question.results) showVerdict(question.results, own, label);
  else showReceipt(label && _("Sent: %(answer)s. You can still change it.", { answer: label }));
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
 * @param {You | null} own
 * @param {string} label
 */
function showVerdict(results, own, label) {
  const right = results.bars.find(({ option }) => option.key === own?.answer)?.option.right;
  const said = _("You said %(answer)s.", { answer: label });
  if (right) showReceipt(_("Right: %(answer)s", { answer: label }), "right");
  else if (right === false) showReceipt(`${said} ${answerText(results)}`, "mistake");
  else showReceipt(label ? said : _("You did not answer this one."));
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
