/** What the challenge's start page and its scorecard share: cards, trends, and the buttons that start a shoe. */

import { find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal, percent } from "../../lib/numbers.js";
import { drawChart } from "../chart.js";
import { askToGiveUp } from "./giving-up.js";
import { Hand } from "../hand.js";
import { IndexWait } from "../index-wait.js";
import { pageOpener } from "../next-page.js";

/** @param {HTMLElement} page */
export function setUpChallengePage(page) {
  for (const fan of findAll("[data-cards]", page)) new Hand(fan).lay((fan.dataset.cards ?? "").split(" "));
  findAll("[data-percents]", page).forEach(drawScores);

  const starters = findAll("[data-level]", page);
  // An assigned shoe's scorecard starts nothing.
  if (starters.length) setUpStarting(page, starters);
}

/**
 * @param {HTMLElement} page
 * @param {HTMLElement[]} starters
 */
function setUpStarting(page, starters) {
  const { underWay = "", game = "", rules = "", system = "" } = page.dataset;
  const list = new IndexWait(find(".index-wait", page));
  const open = pageOpener(starters);
  for (const button of starters) {
    const { level, shoe, score, needsList } = button.dataset;
    const wish = { level: Number(level), shoe, score, giving_up: underWay, game: JSON.parse(game) };
    button.addEventListener("click", async () => {
      if (underWay && !(await askToGiveUp())) return;
      if (needsList === undefined) list.cancel();
      else {
        (button.closest("p") ?? button).after(list.place);
        if (!(await list.until(JSON.parse(rules), system))) return;
      }
      open("/api/page/challenge/start", wish, find("[role=alert]", page));
    });
  }
}

/** @param {HTMLElement} place */
function drawScores(place) {
  const percents = (place.dataset.percents ?? "").split(" ").map(Number);
  const lowest = Math.min(80, Math.floor(Math.min(...percents) / 20) * 20) / 100;
  drawChart(place, {
    title: _("Your trend"),
    x: { label: _("Your latest shoes"), format: (shoe) => decimal(shoe, 0), whole: true, min: 1, max: percents.length },
    y: { label: _("Decisions right"), format: percent, min: lowest, max: 1, ticks: [lowest, (lowest + 1) / 2, 1] },
    series: [{ kind: "line", name: _("Score"), points: percents.map((each, at) => [at + 1, each / 100]), dots: "last" }],
  });
}
