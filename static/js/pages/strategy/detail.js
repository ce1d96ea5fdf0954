/** The chosen cell: its values, its index plays, and a link that deals its hand. */

import { describePlay, handName, keyOf, spellTen } from "../../components/strategy-chart/cells.js";
import { showValues } from "../../components/value-bars.js";
import { element, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { CHIP } from "../../lib/numbers.js";
import { showCrossing } from "./crossing.js";
import { playTitle, tellPlay } from "./wording.js";

/** @import { ChartCell } from "webapp/odds/model.py" */
/** @import { Listing } from "./index-lists.js" */

/**
 * @param {HTMLElement} place
 * @param {boolean} isOpen
 */
export function openDetail(place, isOpen) {
  find(".hint", place).hidden = isOpen;
  find("div", place).hidden = !isOpen;
  place.classList.toggle("open", isOpen);
}

/**
 * @param {HTMLElement} place
 * @param {ChartCell | undefined} cell insurance has none
 * @param {ChartCell | undefined} before
 * @param {object} rules those that are not the usual ones
 * @param {boolean} dealerPeeks
 */
export function showCell(place, cell, before, rules, dealerPeeks) {
  for (const part of findAll(".advice, .values, .stage", place)) part.hidden = !cell;
  if (!cell) return;
  find("h2", place).textContent = handName(cell);
  find(".advice", place).textContent = describePlay(cell, before);
  showValues(find(".values tbody", place), cell.ev, 100 * CHIP);
  // A server that is for lessons only has no such link.
  place.querySelector(".stage")?.setAttribute("href", link("/play", { stack: stackFor(cell, dealerPeeks), ...rules }));
}

/**
 * A cell's index plays, best first, with those that are not on the chart.
 * @param {Listing} listing
 * @param {string} key
 */
export function playsAt(listing, key) {
  const marked = everyMark(listing).filter((mark) => keyOf(mark) === key);
  if (!listing.generated && marked.length) return marked.map(({ play }) => play);
  return [...listing.plays.keys()].filter((at) => keyOf(listing.plays[at]) === key || marked.some(({ play }) => play === at));
}

/** @param {Listing} listing */
const everyMark = ({ generated, marks }) => generated?.marks.all ?? marks;

/**
 * @param {HTMLElement} place
 * @param {Listing | null} listing
 * @param {string} key
 * @param {number | null} chosen the play to plot, by its place in the list
 */
export function showPlays(place, listing, key, chosen) {
  const [list, crossing] = [find(".cell-plays", place), find(".crossing", place)];
  const hadFocus = list.contains(document.activeElement);
  const generated = listing?.generated;
  list.hidden = chosen === null;
  crossing.hidden = list.hidden || !generated;
  find(".work-out", place).hidden = list.hidden || Boolean(generated);
  const hasCell = !find(".values", place).hidden;
  find(".uncounted", place).hidden = list.hidden || !hasCell;
  if (!listing || chosen === null) return;
  if (!hasCell) find("h2", place).textContent = playTitle(listing.plays[chosen]);
  const lines = playsAt(listing, key).map((at) => {
    const told = tellPlay(listing.plays[at], everyMark(listing), at);
    if (!generated) return element("p", told);
    const button = element("button", [told, " ", element("small", _("Rank %(rank)s", { rank: at + 1 }))], { type: "button" });
    button.dataset.at = String(at);
    button.setAttribute("aria-pressed", String(at === chosen));
    return button;
  });
  list.replaceChildren(...lines);
  if (hadFocus) findAll("[aria-pressed=true]", list)[0]?.focus();
  if (generated) showCrossing(crossing, generated, chosen, playTitle(listing.plays[chosen]));
}

/**
 * @param {ChartCell} cell
 * @param {boolean} dealerPeeks
 */
function stackFor({ hand, up }, dealerPeeks) {
  const [first, second] = twoCards(hand);
  const stack = `${first}S ${spellTen(up)}D ${second}H`;
  if (!"AT".includes(up) || !dealerPeeks) return stack;
  // A dealer blackjack would end the round before the decision, so the hole card is any card but that.
  const holes = `2 3 4 5 6 7 8 9 ${up === "A" ? "A" : "10 J Q K"}`.split(" ");
  return `${stack} ${holes[Math.floor(Math.random() * holes.length)]}C`;
}

/** @param {string} hand */
function twoCards(hand) {
  const [kind, value] = hand.split(" ");
  const total = Number(value);
  if (kind === "pair") return [spellTen(value), spellTen(value)];
  if (kind === "soft") return ["A", total - 11];
  const higher = Math.floor(total / 2) + 1;
  return [higher, total - higher];
}
