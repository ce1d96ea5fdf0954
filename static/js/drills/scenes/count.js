/** Running count: the tags, then the cards as they come, and then all of them again with their tags. */

import { rankOf, suitOf } from "../../card-face.js";
import { cardName, newCard } from "../../card.js";
import { clone, element, find } from "../../dom.js";
import { countText } from "../../numbers.js";
import { chosenText } from "../options.js";

/** @import { Setup } from "../types.js" */
/** @typedef {{start: number, showings: string[][][], held_back: number}} CountQuestion */

const MOST_COLUMNS = 13;

/** @param {Setup} setup */
export function suit({ options }) {
  const timed = options.deal.startsWith("countdown");
  /** @type {HTMLSelectElement} */ (find("[name=pace]")).disabled = timed;
  // A beginner's first runs keep the tags in sight.
  find(".scene").classList.toggle("with-key", options.pace === "own" && options.deal === "singles");
  return ["system", "deal", ...(timed ? [] : ["pace"])].map(chosenText);
}

/** @param {{question: CountQuestion, key: [number, string[]][]}} asked */
export function show({ question, key }) {
  find(".scene").dataset.part = "before";
  find(".start").textContent = countText(question.start);
  find(".so-far").textContent = "";
  const groups = key.map(([tag, ranks]) => {
    const group = element("div", "");
    group.append(worth(element("dt", ""), tag), element("dd", ranks.join(" ")));
    return group;
  });
  find(".tag-key").replaceChildren(...groups);
  return "";
}

/** @param {string[][]} hands a round has the dealer's first; none means that the run is over */
export function showHands(hands) {
  find(".scene").dataset.part = "showing";
  const fans = hands.map((cards) => {
    const fan = element("div", "", { className: "fan" });
    fan.append(...cards.map(newCard));
    return fan;
  });
  const showing = find(".showing");
  showing.classList.toggle("round", hands.length > 1);
  if (hands.length > 1) {
    const seats = element("div", "");
    showing.style.setProperty("--hands", String(hands.length - 1));
    showing.style.setProperty("--cards", String(hands.slice(1).flat().length));
    seats.append(...fans.splice(1));
    fans.push(seats);
  }
  showing.replaceChildren(...(fans.length ? fans : [element("b", "?")]));
  // New nodes, so that the same card twice running is spoken twice.
  find(".spoken").replaceChildren(element("span", hands.flat().map(cardName).join(", ")));
}

/** @param {{card: string, tag: number, count: number}[]} counted */
export function reveal(counted) {
  find(".scene").dataset.part = "replay";
  const rows = Math.max(2, Math.ceil(counted.length / MOST_COLUMNS));
  const replay = find(".replay");
  replay.style.setProperty("--rows", String(rows));
  replay.style.setProperty("--columns", String(Math.ceil(counted.length / rows)));
  const tiles = counted.map(({ card, tag, count }) => {
    const item = clone("counted");
    const tile = find(".tile", item);
    tile.dataset.suit = suitOf(card);
    tile.setAttribute("aria-label", cardName(card));
    find("b", tile).textContent = rankOf(card);
    find("use", tile).setAttribute("href", `#suit-${suitOf(card)}`);
    worth(find(".worth", item), tag);
    find(".after", item).textContent = countText(count);
    return item;
  });
  replay.replaceChildren(...tiles);
  replay.classList.toggle("halves", counted.some(({ tag }) => !Number.isInteger(tag)));
}

/** @type {(label: HTMLElement, tag: number) => HTMLElement} */
function worth(label, tag) {
  label.dataset.sign = String(Math.sign(tag));
  label.textContent = countText(tag);
  return label;
}
