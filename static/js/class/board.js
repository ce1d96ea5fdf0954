/** The board of a duplicate game: skill on the left, luck on the right. */

import { element, find, setText } from "../dom.js";
import { _ } from "../language.js";
import { CHIP, decimal, signedChips } from "../numbers.js";

/** @import { Board, Front, Standing } from "./types.js" */

const LEADERS = 8;

/**
 * @param {Board} board
 * @param {Front} front
 */
export function showBoard({ open, lines }, { students, answered }) {
  find(".under-way").hidden = !open;
  Object.assign(find(".under-way progress"), { max: students || 1, value: answered });
  find(".standings").hidden = open || !lines.length;
  // Whoever won the most chips is always on show, since the contrast is the point.
  const luckiest = lines.find(([, standing]) => standing.chips_rank === 1);
  const shown = lines.filter((line, place) => place < LEADERS || line === luckiest);
  find(".standings tbody").replaceChildren(...shown.map(([name, standing]) => row(name, standing)));
  setText(find(".moral"), open ? "" : moral(luckiest?.[1]));
}

/** @param {Standing | undefined} luckiest */
function moral(luckiest) {
  if (!luckiest) return _("Nobody played.");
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
  line.append(
    cell(rank),
    element("th", name, { scope: "row", dir: "auto" }),
    ...[rounds, mistakes, decimal(cost / CHIP, 2)].map((figure) => cell(figure)),
    ...[signedChips(net), chipsRank].map((figure) => cell(figure, "luck")),
  );
  return line;
}
