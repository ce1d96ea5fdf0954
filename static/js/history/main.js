/** The history page. */

import { find } from "../dom.js";
import { _ } from "../language.js";
import { decimal } from "../numbers.js";
import { ruleTerms } from "../rule-terms.js";
import { showCourse } from "./course.js";
import { ask, attempt, POLL_MS, tableId, tell } from "./requests.js";
import { showRounds } from "./rounds.js";
import { offerTables } from "./tables.js";
import { showWeakCells } from "./weak-cells.js";
import { offerErasure, offerExport } from "./your-data.js";

/** @import { Overview } from "./types.js" */

async function load() {
  /** @type {Overview} */
  const { catching_up: behind, rules, course, cells } = await ask(tableId);
  const lastRound = course.at(-1)?.[0];
  const [done, all] = (behind ?? []).map((rounds) => decimal(rounds, 0));
  tell(behind ? _("Catching up on earlier rounds: %(done)s of %(all)s. You can play meanwhile.", { done, all }) : "");
  find(".rules-in-force").textContent = ["", ...ruleTerms(rules)].join(" · ");
  find(".empty").hidden = Boolean(lastRound || behind);
  find(".record").hidden = !lastRound;
  offerExport(Boolean(lastRound && !behind));
  if (lastRound) {
    showCourse(course);
    showWeakCells(cells);
    await showRounds(lastRound);
  }
  if (behind) setTimeout(attempt, POLL_MS, load);
}

offerTables();
offerErasure();
if (tableId) attempt(load);
