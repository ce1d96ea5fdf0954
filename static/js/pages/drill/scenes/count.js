/** Running count: the tags, then the cards as they come, and then all of them again with their tags. */

import { rankOf, suitOf } from "../../../components/card-face.js";
import { cardName } from "../../../components/card.js";
import { Hand } from "../../../components/hand.js";
import { element, find } from "../../../lib/dom.js";
import { _ } from "../../../lib/language.js";
import { countText } from "../../../lib/numbers.js";
import { draw } from "../../../lib/svg.js";
import { setUpDealing, turnedOf } from "../dealing.js";
import { chosenText } from "../options.js";
import { figure, piece } from "../scene.js";

/** @import { CardRun } from "webapp/drills/card_runs.py" */
/** @import { CountedCard, PosedRun } from "webapp/drills/kinds/running_count.py" */
/** @import { DrillSetup } from "webapp/drills/setup.py" */
/** @import { Asked, DrillPage } from "../scene.js" */

const MOST_COLUMNS = 13;

/** @param {HTMLElement} felt */
export function build(felt) {
  felt.append(
    piece("div.before", [figure(_("The count starts at"), piece("b.start"))]),
    piece("div.showing"),
    piece("p.so-far"),
    piece("dl.tag-key"),
    piece("ol.replay", [], { "aria-label": _("Each card, its tag and the count after it") }),
  );
}

/** @param {DrillSetup} setup */
export function adapt({ options }) {
  const timed = options.deal.startsWith("countdown");
  /** @type {HTMLSelectElement} */ (find("[name=pace]")).disabled = timed;
  // A beginner's first runs keep the tags in sight.
  find(".scene").classList.toggle("with-key", options.pace === "own" && options.deal === "singles");
  return ["system", "deal", ...(timed ? [] : ["pace"])].map(chosenText);
}

/** @param {PosedRun} asked */
export function show({ question, key }) {
  find(".scene").dataset.part = "before";
  find(".start").textContent = countText(question.start);
  find(".so-far").textContent = "";
  const groups = key.map(([tag, ranks]) => element("div", [worth("dt", tag), element("dd", ranks.join(" "))]));
  find(".tag-key").replaceChildren(...groups);
  return "";
}

/** @param {DrillPage} page */
export function setUpLeadIn({ setup, say, offerToGo, startClock, takeAnswer }) {
  const { dealRun, pauseRun, stopRun } = setUpDealing(find(".scene"), showHands, offerToGo);

  /** @param {Asked & PosedRun} asked */
  function begin({ id, question, hint, progress, goal }) {
    const timed = question.held_back > 0;
    const done = () => takeAnswer(timed ? _("The clock stops when you answer.") : _("Give the count after the last card."));
    const deal = (/** @type {CardRun} */ { showings }) => dealRun({ id, showings, pace: setup().options.pace, timed }, done);
    const tip = progress.met || goal ? "" : _("Open Options for other systems, a set pace or a timed deck.");
    say(_("Keep the count"), `${hint} ${tip}`);
    if (!timed) deal(question);
    else if (turnedOf(id)) startClock(deal);
    else offerToGo(_("Start"), () => startClock(deal));
  }

  return { begin, pause: pauseRun, stop: stopRun };
}

/** @param {string[][]} hands a round has the dealer's first; none means that the run is over */
function showHands(hands) {
  find(".scene").dataset.part = "showing";
  const fans = hands.map((cards) => new Hand(element("div", "", { className: "fan" })).show({ cards }).place);
  const showing = find(".showing");
  showing.classList.toggle("round", hands.length > 1);
  if (hands.length > 1) {
    showing.style.setProperty("--hands", String(hands.length - 1));
    showing.style.setProperty("--cards", String(hands.slice(1).flat().length));
    fans.push(element("div", fans.splice(1)));
  }
  showing.replaceChildren(...(fans.length ? fans : [element("b", "?")]));
  // New nodes, so that the same card twice running is spoken twice.
  find(".spoken").replaceChildren(element("span", hands.flat().map(cardName).join(", ")));
}

/** @param {CountedCard[]} counted */
export function reveal(counted) {
  find(".scene").dataset.part = "replay";
  const rows = Math.max(2, Math.ceil(counted.length / MOST_COLUMNS));
  const replay = find(".replay");
  replay.style.setProperty("--rows", String(rows));
  replay.style.setProperty("--columns", String(Math.ceil(counted.length / rows)));
  const tiles = counted.map(({ card, tag, count }) => {
    const pip = draw("svg", { viewBox: "0 0 100 100" }, draw("use", { href: `#suit-${suitOf(card)}` }));
    const tile = piece("span.tile", [element("b", rankOf(card)), pip], { role: "img", "aria-label": cardName(card), "data-suit": suitOf(card) });
    return piece("li", [" ", tile, " ", worth("span.worth", tag), " ", piece("span.after", [countText(count)])]);
  });
  replay.replaceChildren(...tiles);
  replay.classList.toggle("halves", counted.some(({ tag }) => !Number.isInteger(tag)));
}

/** @type {(name: string, tag: number) => HTMLElement} */
const worth = (name, tag) => piece(name, [countText(tag)], { "data-sign": String(Math.sign(tag)) });
