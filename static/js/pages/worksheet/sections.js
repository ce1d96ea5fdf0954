/** A step on paper: what there is to read, and its numbered questions. */

import { isEmpty, setUpBoard } from "../../components/exercise/stage.js";
import { clone, element, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { newLine, newSolution, words } from "./solution.js";

/** @import { Board } from "webapp/exercises/screen.py" */
/** @import { Item, Passage, Section } from "webapp/lessons/worksheet_views.py" */

/** In letters. Choices up to this length fit under the cards. */
const SHORT_CHOICE = 14;
/** More blanks than this are a row of boxes. */
const FEW_BLANKS = 3;
const FEW_CARDS = 3;

/** @type {(section: Section, lessonTitle: string) => HTMLElement[]} */
export function newSection({ title, parts, advice, after_fold, notes }, lessonTitle) {
  const items = parts.filter((part) => "number" in part);
  const shared = items.length > 1 && items.every(({ prompt }) => prompt === items[0].prompt) ? items[0].prompt : null;
  const lead = shared && shared !== title ? shared : advice;
  const head = element("header", [words("h2", title), ...(lead ? [words("p", lead)] : [])]);
  head.hidden = title === lessonTitle && !items.length;
  const drawn = parts.map((part) => ("number" in part ? newItem(part, !shared) : newPassage(part)));
  const section = element("section", [head, ...newNotes(notes), element("div", drawn, { className: "parts" })]);
  section.dataset.layout = layoutOf(parts.length, items, Boolean(shared));
  section.classList.toggle("half", parts.length === 1 && items.length === 1);
  return after_fold ? [element("p", _("Fold here. Answer what is above before you read on."), { className: "fold" }), section] : [section];
}

/** @type {(count: number, items: Item[], sharesPrompt: boolean) => string} */
function layoutOf(count, items, sharesPrompt) {
  if (count <= 1) return "single";
  const isSmall = (/** @type {Item} */ { board, choices, solution }) =>
    !solution && board.hands.flatMap(({ cards }) => cards).length <= 6 && choices.every(({ text }) => text.length <= SHORT_CHOICE);
  return sharesPrompt && items.every(isSmall) ? "small" : "several";
}

/** @param {string[]} notes */
function newNotes(notes) {
  if (!notes.length) return [];
  const lines = notes.map((note) => element("p", [element("bdi", note)]));
  return [element("div", [element("b", _("Notes")), element("div", lines)], { className: "teachers-notes" })];
}

/** @param {Passage} passage */
function newPassage({ board, lines }) {
  const points = element("ul", lines.map((line) => element("li", [element("bdi", line)])));
  return element("div", [...(lines.length ? [points] : []), ...newBoard(board)], { className: "passage" });
}

/** @type {(item: Item, withPrompt: boolean) => HTMLElement} */
function newItem(item, withPrompt) {
  const said = [...(withPrompt ? [words("p", item.prompt, "prompt")] : []), ...(item.solution ? newSolution(item.solution) : newAnswerSpace(item))];
  const body = element("div", [...newBoard(item.board), element("div", said, { className: "item-words" })], { className: "item-body" });
  return element("div", [element("b", String(item.number), { className: "item-number" }), body], { className: "item" });
}

/** @param {Item} item */
function newAnswerSpace({ choices, blanks }) {
  if (choices.length) return [element("ul", choices.map((choice) => element("li", newLine(choice))), { className: "tick-boxes" })];
  const className = blanks.length > FEW_BLANKS ? "blanks in-a-row" : "blanks";
  return blanks.length ? [element("ul", blanks.map((label) => element("li", label || _("Answer"))), { className })] : [];
}

/** @param {Board} board */
function newBoard(board) {
  const hands = board.hands.filter(({ cards }) => cards.length);
  if (isEmpty({ ...board, hands })) return [];
  const place = clone("board");
  find(".card-rows", place).removeAttribute("aria-live");
  setUpBoard(place)({ ...board, hands }, false);
  for (const row of findAll(".card-row", place)) row.classList.toggle("long", findAll(".card", row).length > FEW_CARDS);
  for (const cell of findAll(".cells span, .node b, .path-result", place)) if (cell.textContent === "?") cell.replaceChildren();
  return [place];
}
