/** The board of a duplicate game: skill on the left, luck on the right. */

import { element, find, findAll, setText } from "../../lib/dom.js";
import { _, listed, ngettext } from "../../lib/language.js";
import { CHIP, decimal, signedChips } from "../../lib/numbers.js";
import { mistakeText } from "./mistakes.js";

/** @import { SharedResult, Standing } from "webapp/classroom/room/contest.py" */
/** @import { Front, Scoreboard } from "webapp/classroom/room/messages.py" */

const ROWS = 8;
const MISTAKES_SHOWN = 4;
const LONGEST_LIST = 160; // characters

/**
 * @param {HTMLElement} place
 * @param {Scoreboard} board
 * @param {Front} front
 */
export function showBoard(place, { open, lines, shared }, { students, answered }) {
  find(".under-way", place).hidden = !open;
  Object.assign(find(".under-way progress", place), { max: students || 1, value: answered });
  find(".standings", place).hidden = open || !lines.length;
  // Whoever won the most chips is always on show, since the contrast is the point.
  const luckiest = lines.find(([, standing]) => standing.chips_rank === 1);
  const departed = lines.find(([, standing]) => standing.rank === null);
  const extras = lines.filter((line, at) => at >= ROWS - 2 && (line === luckiest || line === departed));
  const leaders = lines.length > ROWS ? lines.slice(0, ROWS - Math.max(1, extras.length)) : lines;
  const shown = lines.filter((line) => leaders.includes(line) || extras.includes(line));
  find(".standings tbody", place).replaceChildren(...shown.map(([name, standing]) => row(name, standing)));
  setText(find(".rest", place), restText(lines.filter((line) => !shown.includes(line)), leaders.at(-1)?.[1].rank));
  const sharedMoral = _("The cost is what the mistakes lose on average. In a few rounds, the chips are mostly luck.");
  setText(find(".moral", place), open ? "" : shared && !lines.length ? sharedMoral : moral(luckiest?.[1], lines.length));
  find(".shared-result", place).hidden = !shared;
  if (shared) showSharedResult(find(".shared-result", place), shared);
}

/**
 * @param {HTMLElement} place
 * @param {SharedResult} result
 */
function showSharedResult(place, { decisions, mistakes, cost, net }) {
  const figures = [decisions, mistakes.length, decimal(cost / CHIP, 2), signedChips(net)];
  findAll("dd", place).forEach((figure, at) => setText(figure, String(figures[at])));
  const dearest = [...mistakes].sort((a, b) => b.cost - a.cost).slice(0, MISTAKES_SHOWN).map(mistakeText);
  const more = mistakes.length - dearest.length;
  if (more) dearest.push(ngettext("And %(count)s other mistake.", "And %(count)s other mistakes.", more));
  find("ul", place).replaceChildren(...(mistakes.length ? dearest : [_("The class made no mistakes.")]).map((line) => element("li", line)));
}

/**
 * @param {Scoreboard["lines"]} rest those who have no row
 * @param {number | null | undefined} rank of the last leader who has one
 */
function restText(rest, rank) {
  const tied = rest.filter(([, standing]) => rank && standing.rank === rank).map(([name]) => name);
  const left = rest.filter(([, standing]) => standing.rank === null).length;
  const lower = rest.length - tied.length - left;
  const figures = { rank: rank ?? 0, names: listed(tied) };
  const tooMany = figures.names.length > LONGEST_LIST;
  const sentences = [
    tied.length &&
      (tooMany
        ? ngettext("%(count)s more shares rank %(rank)s.", "%(count)s more share rank %(rank)s.", tied.length, figures)
        : ngettext("%(count)s more shares rank %(rank)s: %(names)s.", "%(count)s more share rank %(rank)s: %(names)s.", tied.length, figures)),
    lower && ngettext("%(count)s more ranks lower.", "%(count)s more rank lower.", lower),
    left && ngettext("%(count)s more has left.", "%(count)s more have left.", left),
    (lower || tooMany) && _("Each phone shows its own rank."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Standing | undefined} luckiest
 * @param {number} players
 */
function moral(luckiest, players) {
  if (!luckiest?.rank) return players ? "" : _("Nobody played.");
  if (luckiest.rank === 1) return _("This time the best play also won the most chips. In so few rounds, it need not.");
  return _("The most chips went to rank %(rank)s. In a few rounds, luck outweighs skill.", { rank: luckiest.rank });
}

/**
 * @param {string} name
 * @param {Standing} standing
 */
function row(name, { rank, rounds, mistakes, cost, net, chips_rank: chipsRank }) {
  const cell = (/** @type {string | number} */ figure, className = "") =>
    element("td", String(figure), { className });
  const line = element("tr", "");
  line.classList.toggle("first", rank === 1);
  line.classList.toggle("muted", rank === null);
  line.append(
    cell(rank ?? "–"),
    element("th", name, { scope: "row", dir: "auto" }),
    ...[rounds, mistakes, decimal(cost / CHIP, 2)].map((figure) => cell(figure)),
    ...[signedChips(net), chipsRank ?? "–"].map((figure) => cell(figure, "luck")),
  );
  return line;
}
