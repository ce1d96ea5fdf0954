/** The teacher takes down the class's choice or a show of hands, in templates/class/tally.html. It saves itself. */

import { element, find, findAll, handOverFocus, isLaidOut, setText } from "../../lib/dom.js";
import { keepDraft, readDraft } from "../../lib/drafts.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { asTyped } from "../../lib/typed-numbers.js";
import { markChoice } from "../answer/mark.js";
import { numberAnswer } from "./question.js";

/** @import { QuestionView, RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Send } from "./connection.js" */
/** @typedef {[answer: string, hands: string][]} Answers one alone, with no hands, is the class's choice */

const MOST_NUMBERS = 6;
const TYPING_PAUSE_MS = 400;

/** @type {(ariaLabel: string, properties: object) => HTMLElement} */
const newField = (ariaLabel, properties) => element("input", "", { ariaLabel, maxLength: 20, autocomplete: "off", ...properties });

/**
 * @param {HTMLElement} main
 * @param {Send} send
 * @param {HTMLElement} next the button that moves the lesson on
 */
export function setUpTally(main, send, next) {
  const [place, opener] = [find(".tally", main), find(".add-hands", main)];
  const [list, problem] = [find("ul", place), find(".tally-problem", place)];
  const fields = () => /** @type {HTMLInputElement[]} */ (findAll("input", list));

  /** @type {QuestionView | null} */
  let asked = null;
  /** @type {Answers | null} What is on show, until the room has it. */
  let unsaved = null;
  /** The room's tally as it was last drawn or saved, so that its echo does not rewrite what is being typed. */
  let known = "";
  let isOpened = false;
  let isCutOff = false;
  let timer = 0;

  /** @param {RoomView} room */
  function show({ question, front, switches }) {
    const [before, tallied] = [asked, front?.tallied];
    asked = question?.results ? null : question;
    if (asked?.number !== before?.number) begin();
    place.hidden = !asked || !(switches.phoneless || isOpened || tallied || unsaved);
    opener.hidden = !asked || !place.hidden;
    if (!asked) return;
    const latest = JSON.stringify(tallied);
    if (!unsaved && latest !== known) {
      const written = (/** @type {string} */ key) => (asked?.choices.length ? key : asTyped(Number(key)));
      fill(tallied?.choice ? [[written(tallied.choice), ""]] : (tallied?.hands.map(([key, hands]) => [written(key), String(hands)]) ?? []));
    }
    known = latest;
    // Every new connection brings the room afresh.
    if (isCutOff) save();
  }

  function begin() {
    clearTimeout(timer);
    handOverFocus(place, next);
    setText(problem, "");
    known = "";
    unsaved = asked && readDraft("tally", String(asked.number));
    if (!asked) return;
    const { choices } = asked;
    setText(find(".tally-head span", place), choices.length ? _("Click the class’s choice") : _("The class’s number"));
    list.replaceChildren(...(choices.length ? choices.map(choiceRow) : Array.from({ length: MOST_NUMBERS }, numberRow)));
    if (!unsaved) return;
    fill(unsaved);
    save();
  }

  /** @type {(choice: QuestionView["choices"][number], at: number) => HTMLElement} */
  function choiceRow([key, label], at) {
    const button = markChoice(element("button", [element("bdi", label)], { type: "button", className: "button", value: key }), at);
    const hands = newField(_("Hands for “%(answer)s”", { answer: label }), { inputMode: "numeric" });
    pressesOnce(button, () => {
      // A stray click must not wipe out a count.
      if (fields().some(({ value }) => value.trim())) return hands.focus();
      fill(button.getAttribute("aria-pressed") === "true" ? [] : [[key, ""]]);
      edited();
      return save();
    });
    return element("li", [button, hands]);
  }

  /** @type {(_unused: unknown, at: number) => HTMLElement} */
  function numberRow(_unused, at) {
    const placeholder = at ? _("Another number") : "";
    const number = newField(placeholder || _("The class’s number"), { placeholder });
    return element("li", [number, newField(_("Hands for that number"), { inputMode: "numeric" })]);
  }

  const rows = () => findAll("li", list).map(({ children }) => /** @type {HTMLInputElement[]} */ ([...children]));

  /** @param {Answers} answers */
  function fill(answers) {
    rows().forEach(([answer, hands], at) => {
      const given = asked?.choices.length ? answers.find(([key]) => key === answer.value) : answers[at];
      hands.value = given?.[1] ?? "";
      if (asked?.choices.length) answer.setAttribute("aria-pressed", String(given?.[1] === ""));
      else answer.value = given?.[0] ?? "";
    });
    offerRows();
  }

  /** There is always one empty row for another number, while there is room. */
  function offerRows() {
    const last = rows().map((row) => row.some(({ value }) => value)).lastIndexOf(true);
    findAll("li", list).forEach((row, at) => (row.hidden = at > last + 1));
  }

  /** @returns {Answers} */
  function read() {
    const isGiven = (/** @type {HTMLInputElement} */ part) => (part.matches("button") ? part.matches("[aria-pressed=true]") : part.value.trim());
    return rows().flatMap((row) => (row.some(isGiven) ? [[row[0].value, row[1].value.trim()]] : []));
  }

  function edited() {
    setText(problem, "");
    keepDraft("tally", String(asked?.number), (unsaved = read()));
  }

  /**
   * @param {boolean} [isTyping] what is half typed is no fault yet
   * @returns {Promise<boolean>} whether the room has all that is on show
   */
  async function save(isTyping = false) {
    clearTimeout(timer);
    isCutOff = false;
    const [sent, question] = [unsaved, asked];
    if (!sent || !question) return true;
    const answers = sent.map(([answer, hands]) => [numberAnswer(question, answer), hands]);
    const reply = await send({ action: "tally", question: question.number, answers });
    if (sent !== unsaved) return save(isTyping);
    if (reply.type === "refused") {
      isCutOff = reply.code === "offline";
      if (isCutOff) setText(problem, _("Not saved yet. It goes out when the connection is back."));
      else if (!isTyping) setText(problem, reply.message);
      return false;
    }
    setText(problem, "");
    keepDraft("tally", "", (unsaved = null));
    return true;
  }

  /** @param {number} by */
  function moveFocus(by) {
    const shown = fields().filter(isLaidOut);
    const to = shown[shown.findIndex((field) => field === document.activeElement) + by];
    if (to || by > 0) (to ?? next).focus();
    to?.select();
  }

  list.addEventListener("input", () => {
    for (const button of findAll("button", list)) button.setAttribute("aria-pressed", "false");
    offerRows();
    edited();
    clearTimeout(timer);
    timer = setTimeout(() => save(true), TYPING_PAUSE_MS);
  });
  list.addEventListener("focusout", ({ relatedTarget: to }) => save(to instanceof Node && list.contains(to)));
  // A field would keep these keys to itself.
  list.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const onward = () => moveFocus(1);
    const act = { " ": () => next.click(), Enter: onward, ArrowRight: onward, ArrowDown: onward, ArrowUp: () => moveFocus(-1) }[key];
    if (!act || !(target instanceof HTMLInputElement)) return;
    if (key === "ArrowRight" && target.selectionStart !== target.value.length) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
  onKeys([..."0123456789+-−.,"], () => moveFocus(1), { passOn: true, onlyIf: () => isLaidOut(place) });
  pressesOnce(opener, () => {
    [isOpened, place.hidden, opener.hidden] = [true, false, true];
    moveFocus(1);
  });

  return { show, save };
}
