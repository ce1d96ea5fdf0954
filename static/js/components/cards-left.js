/** The unseen cards by rank against a fresh shoe, with the ranks that would bust the hand in play. */

import { element, find, findAll, setText, showLine } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { decimal, percent } from "../lib/numbers.js";

/** @import { CardsLeft, Draw } from "webapp/engine/cards_left.py" */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const [ACE, TEN] = [1, 10];
/** Above this share of the shoe, the mark of a fair share would lie on the outline, and only distract. */
const NEARLY_FULL = 0.9;

const sum = (/** @type {number[]} */ counts) => counts.reduce((total, count) => total + count, 0);

/** @type {(part: number, whole: number) => string} */
const fraction = (part, whole) => _("%(part)s of %(whole)s", { part: decimal(part, 0), whole: decimal(whole, 0) });

/**
 * Call it again as each card lands: the bars are kept, so that they slide.
 * @param {HTMLElement} place an empty element of the class `cards-left`
 * @param {CardsLeft} left
 * @param {object} [shown]
 * @param {number[]} [shown.marked] values to point at
 * @param {boolean} [shown.tens] whether to set the share of tens against the third that insurance needs
 */
export function showCardsLeft(place, left, { marked = [], tens = true } = {}) {
  if (!place.firstChild) build(place);
  const [unseen, fresh] = [sum(left.unseen), sum(left.fresh)];
  setText(find(".unseen-count", place), _("Unseen cards: %(unseen)s of %(fresh)s", { unseen, fresh }));
  place.classList.toggle("untouched", unseen === fresh);
  place.classList.toggle("nearly-full", unseen > NEARLY_FULL * fresh);
  findAll(".ranks li", place).forEach((rank, at) => {
    const [count, full, draw] = [left.unseen[at], left.fresh[at], left.draws[at] ?? "safe"];
    rank.dataset.draw = draw;
    rank.classList.toggle("marked", marked.includes(at + 1));
    rank.style.setProperty("--fresh", String(full / Math.max(...left.fresh)));
    rank.style.setProperty("--left", String(count / full));
    rank.style.setProperty("--even", String(unseen / fresh));
    setText(find(".rank-count", rank), String(count));
    const effect = { bust: _("It busts the hand."), worse: _("It lowers the total."), safe: "" }[draw];
    setText(find(".visually-hidden", rank), ` ${_("left of %(fresh)s.", { fresh: full })} ${effect}`);
  });
  showDraws(place, left);
  showTens(find(".tens", place), tens ? left : null);
}

/** @param {HTMLElement} place */
function build(place) {
  /** @type {(tag: string, className: string, content?: string | (Node | string)[]) => HTMLElement} */
  const part = (tag, className, content = "") => element(tag, content, { className });
  const rank = (/** @type {string} */ name) =>
    element("li", [part("span", "rank-name", name), " ", part("span", "rank-plot", [part("i", "rank-bar"), part("b", "rank-count")]), part("span", "visually-hidden")]);
  /** @type {(name: string, label: string, ...more: (Node | string)[]) => HTMLElement} */
  const fact = (name, label, ...more) => part("p", `fact ${name}`, [part("span", "fact-name", label), " ", element("b", ""), " ", part("span", "fact-share"), ...more]);
  const key = part("p", "ranks-key", [part("span", "unseen-count"), part("span", "key-fresh", _("Fresh shoe")), part("span", "key-even", _("Fair share"))]);
  const facts = [
    fact("busts", _("Cards that bust")),
    fact("worsens", _("Cards that lower it")),
    fact("tens", _("Tens"), part("i", "third"), " ", part("span", "fact-note")),
  ];
  place.append(part("div", "facts", facts), part("ol", "ranks", RANKS.map(rank)), key, part("p", "peek-note"));
  find(".busts b", place).dataset.testid = "bust-chance";
}

/** @type {(place: HTMLElement, left: CardsLeft) => void} */
function showDraws(place, { unseen, draws, soft, ruled_out: ruledOut }) {
  const cardsThat = (/** @type {Draw} */ draw) => sum(unseen.filter((_count, at) => draws[at] === draw));
  showFact(find(".busts", place), draws.length ? cardsThat("bust") : null, sum(unseen));
  showFact(find(".worsens", place), soft ? cardsThat("worse") : null, sum(unseen));
  const notes = {
    [ACE]: _("The peek showed that the hole card is no ace. This fraction leaves that out, so the exact chance differs a little."),
    [TEN]: _("The peek showed that the hole card is no ten. This fraction leaves that out, so the exact chance differs a little."),
  };
  showLine(find(".peek-note", place), ruledOut && cardsThat("bust") ? notes[ruledOut === ACE ? ACE : TEN] : "");
}

/** @type {(line: HTMLElement, left: CardsLeft | null) => void} */
function showTens(line, left) {
  const [tens, unseen] = [left?.unseen[TEN - 1] ?? null, sum(left?.unseen ?? [])];
  showFact(line, tens, unseen);
  if (tens === null) return;
  const pays = 3 * tens > unseen;
  line.classList.toggle("pays", pays);
  line.style.setProperty("--share", String(tens / (unseen || 1)));
  setText(find(".fact-note", line), pays ? _("Over a third: insurance gains") : _("Insurance needs over a third"));
}

/** @type {(line: HTMLElement, part: number | null, whole: number) => void} */
function showFact(line, part, whole) {
  line.hidden = part === null;
  setText(find("b", line), part === null ? "" : fraction(part, whole));
  setText(find(".fact-share", line), part === null || !whole ? "" : percent(part / whole, 1));
}
