/** A question on the stage: its cards, and once it is revealed, the class's answers beside the right one. */

import { labelCard, newCard } from "../card.js";
import { watcher } from "../changes.js";
import { clone, find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { CHIP, countText, decimal, signed } from "../numbers.js";
import { dealAgain } from "../recount.js";

/** @import { Bar, Question, Results, Slip } from "./types.js" */

const MOST_BARS = 6;
const place = find(".question");
const [questionChanged, momentChanged] = [watcher(), watcher()];

/** @param {Question | null} question */
export function showQuestion(question) {
  place.hidden = !question;
  const isNewMoment = momentChanged([question?.number, Boolean(question?.results)]);
  if (!questionChanged(question) || !question) return;
  const { prompt, cards, values, up, results } = question;
  setText(find(".prompt", place), prompt);
  place.classList.toggle("revealed", Boolean(results));
  find(".results", place).hidden = !results;
  if (results) showResults(results);
  if (!isNewMoment) return;
  find(".asked .upcard").hidden = !up;
  find(".asked .upcard .fan").replaceChildren(...(up ? [newCard(up)] : []));
  find(".asked .held .fan").replaceChildren(...cards.map(newCard));
  // On a question of counting, an ace's value would only mislead.
  if (question.kind !== "check") findAll(".asked .held .card").forEach((card, at) => labelCard(card, values?.[at]));
  if (results?.recount) {
    setText(find(".recount-key"), _("From %(start)s, card by card.", { start: countText(results.recount.start) }));
    dealAgain(find(".recount-cards"), results.recount);
  }
}

/** @param {Results} results */
export function answerText({ bars }) {
  const right = bars.filter(({ option }) => option.right).map(({ option }) => option.label);
  return right.length ? _("The answer: %(answer)s.", { answer: right.join(" / ") }) : "";
}

/** @param {Results} results */
function showResults({ bars, reasons, values_are: valuesAre, commonest_wrong: wrong, chosen }) {
  showVotes(find(".votes", place), bars, chosen);
  setText(find(".votes caption", place), valuesAre ?? "");
  setText(find(".why-so", place), reasons.join(" "));
  const lead = _("Those who said %(answer)s may think:", { answer: wrong?.option.label ?? "" });
  showSlip(wrong?.option.slip ?? null, lead, reasons);
}

/**
 * @param {Slip | null} slip
 * @param {string} lead
 * @param {string[]} reasons already on show, and so not repeated
 */
export function showSlip(slip, lead, reasons) {
  const line = find(".slip", place);
  line.hidden = !slip;
  if (!slip) return;
  const parts = [lead, _("“%(belief)s.”", { belief: slip.name }), reasons.includes(slip.correction) ? "" : slip.correction];
  parts.forEach((text, at) => setText(line.children[at], text));
}

/**
 * @param {HTMLElement} table
 * @param {Bar[]} bars
 * @param {string | null} [chosen] the key that a vote will play
 */
export function showVotes(table, bars, chosen = null) {
  const weight = (/** @type {Bar} */ bar) => (bar.option.right ? Infinity : bar.votes);
  const rarest = bars.length > MOST_BARS ? [...bars].sort((a, b) => weight(b) - weight(a)).slice(MOST_BARS - 1) : [];
  const others = {
    option: { key: "", label: _("Others"), right: false, slip: null, value: null },
    votes: rarest.reduce((sum, bar) => sum + bar.votes, 0),
  };
  const shown = [...bars.filter((bar) => !rarest.includes(bar)), ...(rarest.length ? [others] : [])];
  const most = Math.max(1, ...shown.map((bar) => bar.votes));
  const rows = shown.map(({ option, votes }) => {
    const row = clone("vote-row");
    row.classList.toggle("right", Boolean(option.right));
    row.classList.toggle("chosen", option.key === chosen);
    row.style.setProperty("--length", String(votes / most));
    find("th span", row).textContent = option.label;
    find("th .visually-hidden", row).textContent = option.right ? ` ${_("(right)")}` : "";
    find(".heard", row).textContent = decimal(votes, 0);
    find(".worth", row).textContent = option.value === null ? "" : signed(option.value / CHIP, 2);
    return row;
  });
  find("tbody", table).replaceChildren(...rows);
}
