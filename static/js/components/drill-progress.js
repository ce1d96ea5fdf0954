/** How much is learnt, and what is weak. */

import { element, find, findAll } from "../lib/dom.js";
import { _, ngettext } from "../lib/language.js";
import { decimal } from "../lib/numbers.js";

/** @import { DrillStanding } from "webapp/drills/practice.py" */

/**
 * @param {ParentNode} root
 * @param {DrillStanding | null | undefined} standing null if it cannot be told yet
 */
export function showStanding(root, standing) {
  const { total = 1, met = 0, learnt = 0, weak = 0, weakest = [] } = standing?.progress ?? {};
  const otherwise = standing === null ? _("Open it to see your progress.") : _("Not begun");
  find(".tally-text", root).textContent = standing && met ? inWords(standing) : otherwise;
  find(".meter", root).style.setProperty("--learnt", String(learnt / total));
  find(".meter", root).style.setProperty("--met", String(met / total));
  for (const spots of findAll(".weak-spots", root)) {
    spots.hidden = weakest.length === 0;
    const named = weakest.slice(0, Number(spots.dataset.most));
    const rest = weak > named.length ? [ngettext("and %(count)s more", "and %(count)s more", weak - named.length)] : [];
    find("ul", spots).replaceChildren(...[...named, ...rest].map((label) => element("li", label)));
  }
}

/** @param {DrillStanding} standing */
function inWords({ progress: { total, met, learnt }, best_seconds: best, best_is_of_one_deck: single, in_a_row: run }) {
  if (best && single) return _("Earlier best, of one deck: %(seconds)s s", { seconds: decimal(best, 1) });
  if (best) return _("Best time: %(seconds)s s", { seconds: decimal(best, 1) });
  if (run) return _("Right in a row: %(right)s of %(needed)s", run);
  if (learnt === total) return _("All learnt. Reviews keep it fresh.");
  return _("%(met)s of %(total)s seen, %(learnt)s learnt", { met, total, learnt });
}
