/** What the coach says beside a replay: a list of its stops, and the reasons at the latest one. */

import { betVerdictText, handText, showAdvice, verdictText } from "../../components/advice.js";
import { ACTION_NAMES } from "../../lib/actions.js";
import { clone, find, findAll, setText } from "../../lib/dom.js";
import { _, pgettext } from "../../lib/language.js";
import { chips, signedChips } from "../../lib/numbers.js";

/** @import { Frame } from "./frames.js" */
/** @import { Replay } from "webapp/history/seat_history.py" */
/** @typedef {{at: number, name: string, choice: string, verdict?: string | null, words: string}} Stop */

/** @type {Record<string, string>} */
const STANDARDS = {
  basic: _("Graded against basic strategy."),
  exact: _("Graded against the exact shoe."),
  index: _("Graded against index plays."),
  blind: _("Graded against basic strategy, with the figures of a full shoe."),
};

/**
 * @param {Replay} replay
 * @param {Frame[]} frames
 * @returns {Stop[]} the bet, each decision and the result
 */
export function stopsOf({ round, bet }, frames) {
  const [staked, net] = [round.spots.map((spot) => chips(spot.bet)).join(" + "), signedChips(round.net)];
  const decisions = frames.flatMap(({ explanation }, at) => {
    if (!explanation?.chosen) return [];
    const choice = ACTION_NAMES[explanation.chosen];
    const values = { chosen: choice, verdict: verdictText(explanation) };
    const words = explanation.verdict === "mistake" ? _("You chose: %(chosen)s. %(verdict)s", values) : values.verdict;
    return { at, name: handText(explanation), choice, verdict: explanation.verdict, words };
  });
  const placed = bet ? betVerdictText(bet) : _("You bet %(chips)s.", { chips: staked });
  return [
    { at: 0, name: pgettext("noun", "Bet"), choice: staked, verdict: bet?.verdict, words: placed },
    ...decisions,
    { at: frames.length - 1, name: _("Result"), choice: net, words: _("The round is over: %(net)s.", { net }) },
  ];
}

/**
 * @param {Stop[]} stops
 * @param {(at: number) => void} go
 */
export function setUpCommentary(stops, go) {
  // On a small screen the reasons are under the table, out of sight.
  const why = find(".felt .messages").appendChild(clone("why"));
  why.addEventListener("click", () => find(".commentary").scrollIntoView({ block: "end" }));
  find(".stops").replaceChildren(...stops.map(({ at, name, choice, verdict, words }) => {
    const item = clone("stop");
    find("span", item).textContent = name;
    find("b", item).textContent = choice;
    if (verdict) find("b", item).dataset.verdict = verdict;
    find("button", item).title = words;
    item.addEventListener("click", () => go(at));
    return item;
  }));
}

/**
 * @param {Replay} replay
 * @param {Frame[]} frames
 * @param {Stop[]} stops
 * @param {number} at
 */
export function comment({ bet }, frames, stops, at) {
  const reached = stops.filter((stop) => stop.at <= at).length - 1;
  findAll(".stops button").forEach((button, index) => button.setAttribute("aria-current", String(index === reached)));
  const here = stops[reached].at === at ? stops[reached] : null;
  setText(find(".notice"), here?.words ?? "");
  find(".messages .why").hidden = !here?.verdict;
  if (here?.verdict) find(".notice").dataset.verdict = here.verdict;
  else delete find(".notice").dataset.verdict;

  const decided = frames.slice(0, at + 1).filter((frame) => frame.explanation).at(-1);
  showAdvice(find(".explanation"), decided?.explanation ?? null, true);
  const which = decided?.indexList ? ` ${decided.indexList}.` : "";
  setText(find(".standard"), (STANDARDS[decided?.standard ?? ""] ?? "") + which);
  setText(find(".bet-reason"), decided ? "" : (bet?.reason ?? _("No ramp was set, so the bet has no grade.")));

  // Last, since the list has only the room that the reasons leave.
  const [list, current] = [find(".stops"), find(".stops [aria-current=true]")];
  list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}
