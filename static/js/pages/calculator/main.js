/** The hand calculator's page. The server does the sums, and the address holds the hand. */

import { cardName } from "../../components/card.js";
import { Hand } from "../../components/hand.js";
import { post } from "../../lib/api.js";
import { clone, element, find, findAll, handOverFocus } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { HandReport, WorkingLine } from "webapp/engine/calculator.py" */

const TYPING_PAUSE_MS = 450;
const SLOW_MS = 1000;

const cards = /** @type {HTMLInputElement} */ (find("[name=cards]"));
const decks = /** @type {HTMLSelectElement} */ (find("[name=decks]"));
const [answer, problem, empty, report] = [".answer", "#problem", ".empty", ".report"].map((part) => find(part));
const hand = new Hand(find(".shown-hand"));
find(".badge-total", hand.badge).dataset.testid = "hand-total";

let latest = 0;
let typing = 0;
/** The hand that Clear took, for Undo to give back. */
let cleared = "";

/** @param {boolean} [asked] the person pressed Calculate, so even an empty field gets an answer */
async function calculate(asked = false) {
  clearTimeout(typing);
  const question = ++latest;
  keepInAddress();
  if (!asked && !cards.value.trim()) return show(empty);
  answer.setAttribute("aria-busy", "true");
  // On a slow line, the last hand's total must not pass for this one's.
  const slow = setTimeout(() => question === latest && (report.hidden = true), SLOW_MS);
  try {
    if (!Number.isInteger(Number(decks.value))) throw new Error(_("Choose the number of decks."));
    /** @type {HandReport} */
    const result = await post("/api/v1/hand", { cards: cards.value, decks: Number(decks.value) });
    if (question === latest) showReport(result);
  } catch (error) {
    if (question !== latest) return;
    problem.textContent = /** @type {Error} */ (error).message;
    show(problem);
  } finally {
    clearTimeout(slow);
  }
}

function keepInAddress() {
  const address = new URL(location.href);
  for (const [name, value, usual] of [["cards", cards.value.slice(0, 2000), ""], ["decks", decks.value, "1"]]) {
    if (value === usual) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(null, "", address);
}

/** @param {HTMLElement} shown */
function show(shown) {
  for (const part of [problem, empty, report]) part.hidden = part !== shown;
  cards.setAttribute("aria-invalid", String(shown === problem));
  answer.setAttribute("aria-busy", "false");
}

/** @param {HandReport} result */
function showReport(result) {
  const { values } = result.working[result.working.length - 1];
  hand.show({ cards: result.cards, values }).showTotal(result);
  find(".explanation").textContent = result.explanation;
  find(".working").replaceChildren(...result.working.map((line, row) => workingLine(line, result.working[row - 1])));
  for (const fact of /** @type {const} */ (["card_count", "aces_as_eleven", "aces_as_one"])) {
    find(`[data-fact=${fact}]`).textContent = String(result[fact]);
  }
  show(report);
}

/**
 * @param {WorkingLine} line
 * @param {WorkingLine | undefined} before
 */
function workingLine(line, before) {
  const row = clone("working-line");
  const terms = line.values.flatMap((value, place) => [
    place ? " + " : "",
    before && before.values[place] !== value ? element("mark", String(value)) : String(value),
  ]);
  find("b", row).append(...terms, line.values.length > 1 ? ` = ${line.total}` : "");
  find("span", row).textContent = line.note;
  return row;
}

/** @param {string} text */
function enter(text) {
  cards.value = text.trim();
  calculate();
}

find(".entry").addEventListener("submit", () => calculate(true));
cards.addEventListener("input", () => {
  clearTimeout(typing);
  // What is on show, or on its way, is for another hand.
  latest += 1;
  answer.setAttribute("aria-busy", "true");
  typing = setTimeout(calculate, TYPING_PAUSE_MS);
});
decks.addEventListener("change", () => calculate());
find("[name=undo]").addEventListener("click", () => {
  enter(cards.value ? cards.value.replace(/[^\s,;]*[\s,;]*$/, "") : cleared);
  cleared = "";
});
find("[name=clear]").addEventListener("click", () => {
  cleared = cards.value || cleared;
  enter("");
});
for (const example of /** @type {HTMLButtonElement[]} */ (findAll(".examples button"))) {
  example.addEventListener("click", () => {
    handOverFocus(example, find(".answer"));
    enter(example.value);
  });
}
for (const button of /** @type {HTMLButtonElement[]} */ (findAll(".picker button"))) {
  button.setAttribute("aria-label", cardName(button.value));
  button.addEventListener("click", () => enter(`${cards.value.trim()} ${button.value}`));
}

const linked = new URLSearchParams(location.search);
cards.value = (linked.get("cards") ?? "").replace(/[\r\n]+/g, " ");
const linkedDecks = linked.get("decks") ?? "1";
// A bad number is offered to the server as it stands, so that the page can say what is wrong with it.
if (![...decks.options].some((option) => option.value === linkedDecks)) decks.add(new Option(linkedDecks.slice(0, 4)));
decks.value = linkedDecks.slice(0, 4);
calculate();
