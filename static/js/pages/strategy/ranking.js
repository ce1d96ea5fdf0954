/** The list of index plays under the charts: what each gains, and the plot of the chosen one. */

import { element, find, findAll } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal, percent, signed } from "../../lib/numbers.js";
import { showCrossing } from "./crossing.js";
import { playTitle, tellPlay } from "./wording.js";

/** @import { GeneratedSheet } from "webapp/odds/index_sheets.py" */
/** @import { Listing } from "./index-lists.js" */

/**
 * @param {HTMLElement} place
 * @param {Listing} listing
 */
export function showRanking(place, listing) {
  const { generated, hasPublished, plays, length } = listing;
  const kind = generated ? (hasPublished ? "beside-published" : "alone") : "published";
  find(".ranking > table tbody", place).replaceChildren(...plays.slice(0, length).map((_play, at) => row(listing, at)));
  find("h2", place).textContent = generated ? _("The plays, ranked by gain") : _("The published plays");
  for (const part of findAll("[data-generated]", place)) part.hidden = !generated;
  for (const part of findAll("[data-list]", place)) part.hidden = !part.dataset.list?.split(" ").includes(kind);
  if (generated) showGains(place, generated);
  if (listing.isForDeeperDeal) find(".whole-gain", place).hidden = true;
}

/**
 * @param {HTMLElement} place
 * @param {Listing} listing
 * @param {number | null} chosen a play's place in the list
 */
export function markChosenPlay(place, { generated, plays }, chosen) {
  for (const button of findAll("tbody button", place)) button.setAttribute("aria-pressed", String(Number(button.dataset.at) === chosen));
  if (generated) showCrossing(find(".crossing", place), generated, chosen ?? 0, playTitle(plays[chosen ?? 0]));
}

/** @type {(place: HTMLElement, sheet: GeneratedSheet) => void} */
function showGains(place, { ranking }) {
  find("[data-testid=share-of-10]", place).textContent = percent(ranking.share_of_first_10);
  find("[data-testid=share-of-20]", place).textContent = percent(ranking.share_of_first_20);
  const figures = { gain: decimal(100 * ranking.gain, 2), ramp: ranking.ramp.replaceAll(",", ", ") };
  find(".whole-gain", place).textContent = _(
    "The whole list gains %(gain)s units per 100 rounds over basic strategy, with these bets (count:units): %(ramp)s.",
    figures,
  );
}

/** @type {(listing: Listing, at: number) => HTMLElement} */
function row({ plays, marks, generated }, at) {
  const play = plays[at];
  const button = element("button", [element("b", playTitle(play)), " ", element("span", tellPlay(play, marks, at))], { type: "button" });
  button.dataset.at = String(at);
  const cells = [element("th", [button], { scope: "row" }), element("td", signed(play.index), { className: "index" })];
  if (!generated) return element("tr", cells);
  const { indices, gain } = generated.ranking;
  const bar = element("progress", "", { className: "gauge", max: indices[0].gain, value: indices[at].gain });
  bar.setAttribute("aria-hidden", "true");
  const share = Math.max(indices[at].gain / gain, 0);
  const gained = element("td", [percent(share, share < 0.001 ? 2 : 1), bar], { className: "gain" });
  return element("tr", [element("td", decimal(at + 1, 0), { className: "muted" }), ...cells, gained]);
}
