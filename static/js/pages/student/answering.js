/** A student's answer: the buttons or the number pad, the receipt, and the verdict. */

import { Answer } from "../../components/answer/answer.js";
import { answerText, numberAnswer, showMisconception } from "../../components/room/question.js";
import { watcher } from "../../lib/changes.js";
import { find, findAll, handOverFocus, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { Outbox } from "./outbox.js";

/** @import { QuestionView, Results, RoomView, You } from "webapp/classroom/room/messages.py" */
/** @import { Send } from "../../components/room/connection.js" */
/** @typedef {{question: number, answer: string, label: string}} Given the label is the answer as the student knows it */
/** @typedef {import("./outbox.js").Unsent<Given>} Unsent */

/**
 * @param {HTMLElement} main
 * @param {Send} send
 * @param {string} student their number, since pupils may share a tablet
 */
export function setUpAnswering(main, send, student) {
  const [receipt, missed] = [find(".receipt", main), find(".missed", main)];
  const [controlsChanged, momentChanged] = [watcher(), watcher()];

  /** @type {QuestionView | null} */
  let asked = null;
  /** @type {You | null} Only if it holds an answer to this question. */
  let own = null;
  let paused = false;
  /** @type {Outbox<Given>} */
  const outbox = new Outbox("answer", student, ({ question, answer }) => send({ action: "answer", question, answer }), showFate);
  const ways = new Answer(find(".question .answering", main), give);

  /** @type {(unsent: Unsent) => boolean} */
  const isOpen = ({ question }) => question === asked?.number && !asked.results;

  /**
   * @param {RoomView} room
   * @param {You | null} you
   */
  function showAnswering({ question, switches }, you) {
    asked = question;
    own = question && you?.question === question.number ? you : null;
    paused = switches.paused;
    if (question) showWaysToAnswer(question);
    // Every new connection and every end of a pause brings the room afresh.
    const { unsent } = outbox;
    if (unsent?.state === "waiting" && !(paused && isOpen(unsent))) outbox.post(unsent);
    showFate();
  }

  /** @param {QuestionView} question */
  function showWaysToAnswer(question) {
    const keys = question.choices.map(([move, label]) => ({ move, label, enabled: true, used: false, shortcut: "" }));
    if (controlsChanged([keys, Boolean(question.results)])) ways.show(question.results ? null : { kind: keys.length ? "choices" : "number", keys });
    for (const part of findAll(".question > :not(.receipt)", main)) part.inert = paused;
    ways.turnTo(`${outbox.student} ${question.number}`);
    // A reveal and a pause take the buttons away, and the focus with them.
    if (momentChanged([question.number, Boolean(question.results), paused])) ways.focus(find(".prompt", main));
  }

  /** Whether the answer is sent, waiting or refused. A refusal outlasts its question, in a line of its own. */
  function showFate() {
    const { unsent } = outbox;
    const current = unsent && isOpen(unsent) ? unsent : null;
    const late = unsent?.state === "refused" && !current && unsent.label ? unsent : null;
    missed.hidden = !late;
    setText(find("p", missed), late ? refusalText(late) : "");
    if (!asked) return;
    ways.showChosen(own?.answer, current?.state === "refused" ? null : current?.answer);
    const label = own?.label ?? "";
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
   * @param {Results} results
   * @param {string} label
   * @param {boolean} tried the student gave an answer that the room has not taken
   */
  function showVerdict(results, label, tried) {
    const right = results.bars.find((bar) => bar.key === own?.answer)?.right;
    const said = _("You said %(answer)s.", { answer: label });
    if (right) showReceipt(_("Right: %(answer)s", { answer: label }), "right");
    else if (right === false) showReceipt(`${said} ${answerText(results)}`, "mistake");
    else if (label) showReceipt(said);
    else showReceipt(tried ? "" : _("You did not answer this one."));
    showMisconception(find(".behind-answer", main), own?.misconception ?? null, _("You may have thought:"), results.reasons);
  }

  /**
   * @param {string} text
   * @param {string} [verdict]
   */
  function showReceipt(text, verdict = "advice") {
    setText(receipt, text);
    receipt.dataset.verdict = verdict;
  }

  /** @type {(answer: string, label: string) => Promise<void>} */
  async function give(answer, label) {
    if (!asked) return;
    await outbox.post({ question: asked.number, answer: numberAnswer(asked, answer), label });
    if (outbox.unsent?.state === "refused" && isOpen(outbox.unsent)) ways.askAgain();
  }

  pressesOnce(find("button", missed), () => {
    handOverFocus(missed, find(asked ? ".prompt" : ".step-line h1", main));
    outbox.clear();
  });

  return showAnswering;
}
