/** A question on the stage: its cards, and once it is revealed, the class's answers beside the right one. */

import { watcher } from "../../lib/changes.js";
import { clone, element, find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, countText, decimal, signed } from "../../lib/numbers.js";
import { readNumber } from "../../lib/typed-numbers.js";
import { markChoice } from "../answer/mark.js";
import { Hand } from "../hand.js";
import { dealAgain } from "../recount.js";

/** @import { Bar } from "webapp/classroom/room/polls.py" */
/** @import { Misconception } from "webapp/questions/misconceptions.py" */
/** @import { QuestionView, Results } from "webapp/classroom/room/messages.py" */
/** @typedef {QuestionView["choices"]} Choices */

const MOST_BARS = 6;
/** In characters. Beyond it, a teacher's own question takes room from its cards. */
const WORDY = 220;

/** @param {HTMLElement} stage */
export function setUpQuestion(stage) {
  const place = find(".question", stage);
  const [questionChanged, momentChanged] = [watcher(), watcher()];

  /** @param {QuestionView | null} question */
  function showQuestion(question) {
    place.hidden = !question;
    const isNewMoment = momentChanged([question?.number, Boolean(question?.results)]);
    stage.classList.toggle("wordy", question !== null && isWordy(question));
    stage.classList.toggle("at-reveal", Boolean(question?.results));
    if (!questionChanged(question) || !question) return;
    const { prompt, cards, values, up, choices, results } = question;
    setText(find(".prompt", place), prompt);
    place.classList.toggle("revealed", Boolean(results));
    find(".results", place).hidden = !results;
    if (results) showResults(results, choices);
    if (!isNewMoment) return;
    find(".asked .upcard", stage).hidden = !up;
    new Hand(find(".asked .upcard", stage)).lay(up ? [up] : []);
    find(".asked", stage).style.setProperty("--held", String(cards.length));
    new Hand(find(".asked .held", stage)).show({ cards, values });
    if (results?.recount) {
      setText(find(".recount-key", stage), _("From %(start)s, card by card.", { start: countText(results.recount.start) }));
      dealAgain(find(".recount-cards", stage), results.recount);
    }
  }

  /** @type {(results: Results, choices: Choices) => void} */
  function showResults({ bars, reasons, values_are: valuesAre, commonest_wrong: wrong, chosen }, choices) {
    showAnswer(find(".the-answer", place), bars.filter((bar) => bar.right), choices);
    showVotes(find(".votes", place), bars, choices, chosen);
    setText(find(".votes caption", place), valuesAre ?? "");
    setText(find(".why-so", place), reasons.join(" "));
    const lead = _("Those who said “%(answer)s” may think:", { answer: wrong?.label ?? "" });
    showMisconception(find(".behind-answer", place), wrong?.misconception ?? null, lead, reasons);
  }

  return showQuestion;
}

/** @type {(key: string, choices: Choices) => number} */
const placeOf = (key, choices) => choices.findIndex(([each]) => each === key);

/** @type {(line: HTMLElement, answers: Bar[], choices: Choices) => void} */
function showAnswer(line, answers, choices) {
  line.hidden = !answers.length;
  line.style.setProperty("--letters", String(answers.reduce((sum, { label }) => sum + label.length, 0)));
  line.replaceChildren(...answers.map(({ key, label }) => markChoice(element("b", [element("bdi", label)]), placeOf(key, choices))));
}

/** @param {QuestionView} question */
function isWordy({ kind, prompt, choices, results }) {
  const words = [prompt, ...choices.map(([, label]) => label), ...(results?.reasons ?? [])];
  return ["choice", "number"].includes(kind) && words.join("").length > WORDY;
}

/**
 * In any other answer, 1,000 is one. Only a teacher's own number can run to thousands.
 * @param {QuestionView} question
 * @param {string} typed
 */
export function numberAnswer({ kind }, typed) {
  const { value } = readNumber(typed);
  return kind === "number" && Math.abs(value) >= 1000 ? String(value) : typed;
}

/** @param {Results} results */
export function answerText({ bars }) {
  const right = bars.filter((bar) => bar.right).map((bar) => bar.label);
  return right.length ? _("The answer: %(answer)s.", { answer: right.join(" / ") }) : "";
}

/**
 * @param {HTMLElement} line
 * @param {Misconception | null} belief
 * @param {string} lead
 * @param {string[]} reasons already on show, and so not repeated
 */
export function showMisconception(line, belief, lead, reasons) {
  line.hidden = !belief;
  if (!belief) return;
  const parts = [lead, _("“%(belief)s.”", { belief: belief.name }), reasons.includes(belief.correction) ? "" : belief.correction];
  parts.forEach((text, at) => setText(line.children[at], text));
}

/**
 * @param {HTMLElement} table
 * @param {Bar[]} bars
 * @param {Choices} choices
 * @param {string | null} [chosen] the key that a vote will play
 */
export function showVotes(table, bars, choices, chosen = null) {
  const weight = (/** @type {Bar} */ bar) => (bar.right || bar.picked ? Infinity : bar.votes);
  const rarest = bars.length > MOST_BARS ? [...bars].sort((a, b) => weight(b) - weight(a)).slice(MOST_BARS - 1) : [];
  const others = {
    ...{ key: "", label: _("Others"), right: false, misconception: null, value: null, picked: false },
    votes: rarest.reduce((sum, bar) => sum + bar.votes, 0),
  };
  const shown = [...bars.filter((bar) => !rarest.includes(bar)), ...(rarest.length ? [others] : [])];
  const most = Math.max(1, ...shown.map((bar) => bar.votes));
  const isCounted = bars.some((bar) => bar.votes);
  table.classList.toggle("uncounted", !isCounted);
  const rows = shown.map(({ votes, ...option }) => {
    const row = clone("vote-row");
    row.classList.toggle("right", Boolean(option.right));
    row.classList.toggle("chosen", option.key === chosen);
    row.classList.toggle("picked", option.picked);
    row.style.setProperty("--length", String(votes / most));
    find(".vote-label bdi", row).textContent = option.label;
    markChoice(find(".vote-label", row), placeOf(option.key, choices), row);
    find("th .visually-hidden", row).textContent = option.right ? ` ${_("(right)")}` : "";
    find(".heard", row).textContent = isCounted ? decimal(votes, 0) : "";
    if (option.picked) {
      find(".share", row).append(element("span", _("The class’s choice")));
      find("th .visually-hidden", row).append(` ${_("The class’s choice")}`);
    }
    find(".worth", row).textContent = option.value === null ? "" : signed(option.value / CHIP, 2);
    return row;
  });
  find("tbody", table).replaceChildren(...rows);
}
