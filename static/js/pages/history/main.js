/** The history page. */

import { ask, POLL_MS, setUpHistoryPage } from "../../components/history-requests.js";
import { find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal } from "../../lib/numbers.js";
import { ruleTerms } from "../../lib/rule-terms.js";
import { showOverTime } from "./over-time.js";
import { setUpRounds } from "./rounds.js";
import { offerTables } from "./tables.js";
import { showWeakCells } from "./weak-cells.js";
import { offerErasure, setUpExport } from "./your-data.js";

/** @import { Overview } from "webapp/history/seat_history.py" */

const main = find(".history");
const page = setUpHistoryPage(main);
const { tableId, tell, attempt } = page;
const showRounds = setUpRounds(find(".rounds"), page);

async function load() {
  /** @type {Overview} */
  const { catching_up: behind, rules, over_time: overTime, cells } = await ask(tableId);
  const lastRound = overTime.at(-1)?.[0];
  const [done, all] = (behind ?? []).map((rounds) => decimal(rounds, 0));
  tell(behind ? _("Catching up on earlier rounds: %(done)s of %(all)s.", { done, all }) : "");
  find(".rules-in-force").textContent = ["", ...ruleTerms(rules)].join(" · ");
  find(".empty").hidden = Boolean(lastRound || behind);
  find(".record").hidden = !lastRound;
  find(".export").hidden = !lastRound || Boolean(behind);
  if (lastRound) {
    showOverTime(overTime);
    showWeakCells(cells, tableId);
    await showRounds(lastRound);
  }
  if (behind) setTimeout(attempt, POLL_MS, load);
}

offerTables(main, page);
setUpExport(find(".export"));
offerErasure();
if (tableId) attempt(load);
