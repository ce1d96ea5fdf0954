/** The strategy page. The server computes each chart, and the address holds the rules. */

import { checkNumberFields, fillFields, followRuleSets, readFields } from "../../components/form-fields.js";
import { hasChanged, keyOf, LETTERS } from "../../components/strategy-chart/cells.js";
import { markChosen, onCell, showCharts } from "../../components/strategy-chart/grid.js";
import { ACTION_NAMES } from "../../lib/actions.js";
import { post, Refusal } from "../../lib/api.js";
import { element, find, handOverFocus } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { percent } from "../../lib/numbers.js";
import { pressesOnce, takePress } from "../../lib/once.js";
import { dealerPeeks, PAYOUTS, payoutTerm, ruleTerms } from "../../lib/rule-terms.js";
import { showDetail } from "./detail.js";
import { showIndices } from "./indices.js";

/** @import { Rules } from "webapp/engine/rules.py" */
/** @import { ChartCell } from "webapp/odds/model.py" */
/** @import { ChartAnswer, EdgeAnswer, Indices } from "webapp/odds/queries.py" */
/** @typedef {{rules: Rules, cells: Map<string, ChartCell>, edge: number, payouts: [string, number][], indices: Indices}} Strategy */

const page = find(".strategy");
const form = find(".rule-choices form");
const [charts, detail] = [find(".charts"), find(".cell-detail")];
const problem = find(".problem[role=alert]");
/** @type {Rules} */
const linked = JSON.parse(page.dataset.rules ?? "");
/** @type {Record<string, unknown>} */
const usual = JSON.parse(page.dataset.usualRules ?? "");

/** @type {Strategy | null} */
let shown = null;
/** @type {Strategy | null} */
let before = null;
/** @type {string | null} */
let chosen = null;
let latest = 0;

/** @type {(playerEv: number) => string} */
const houseEdge = (playerEv) => percent(-playerEv, 2);

/**
 * @param {Rules} rules
 * @returns {Promise<Strategy>}
 */
async function fetchStrategy(rules) {
  /** @type {[ChartAnswer, Indices, ...EdgeAnswer[]]} */
  const [chart, indices, ...edges] = await Promise.all([
    post("/api/v1/chart", { rules }),
    post("/api/page/indices", { rules }),
    ...PAYOUTS.map((pays) => post("/api/v1/edge", { rules: { ...rules, blackjack_pays: pays } })),
  ]);
  return {
    rules,
    indices,
    cells: new Map(chart.cells.map((cell) => [keyOf(cell), cell])),
    edge: edges[PAYOUTS.indexOf(rules.blackjack_pays)].player_ev,
    payouts: PAYOUTS.map((pays, at) => [pays, edges[at].player_ev]),
  };
}

async function update() {
  const question = ++latest;
  page.setAttribute("aria-busy", "true");
  find(".change").textContent = _("Working out the chart…");
  try {
    const strategy = await fetchStrategy({ ...linked, ...readFields(form) });
    if (question !== latest) return;
    [before, shown] = [shown, strategy];
    show(strategy);
  } catch (error) {
    if (question !== latest) return;
    find("span", problem).textContent = /** @type {Error} */ (error).message;
    find(".change").textContent = "";
    page.classList.toggle("outdated", shown !== null);
    find(".retry").hidden = error instanceof Refusal;
    problem.hidden = false;
  }
  page.setAttribute("aria-busy", "false");
}

/** @param {Rules} rules */
const unusual = (rules) => Object.fromEntries(Object.entries(rules).filter(([name, value]) => value !== usual[name]));

/** @param {Strategy} strategy */
function show({ rules, cells, edge, payouts, indices }) {
  history.replaceState(null, "", link("/strategy", unusual(rules)));
  handOverFocus(problem, find(".rule-choices summary"));
  problem.hidden = true;
  page.classList.remove("outdated");
  page.querySelector(".play-rules")?.setAttribute("href", link("/play", unusual(rules)));
  find(".rules-in-force").textContent = [payoutTerm(rules), ...ruleTerms(rules)].join(" · ");
  find("[data-testid=house-edge]").textContent = houseEdge(edge);
  const edges = payouts.map(([pays, ev]) => _("%(edge)s at %(pays)s", { pays, edge: houseEdge(ev) })).join(", ");
  find(".payouts").textContent = _("House edge by what blackjack pays: %(edges)s.", { edges });
  const changed = [...cells].filter(([key, cell]) => hasChanged(cell, before?.cells.get(key))).length;
  const news = { before: houseEdge(before?.edge ?? 0), after: houseEdge(edge), changed };
  find(".change").textContent = before
    ? _("The house edge goes from %(before)s to %(after)s. Cells that change, ringed: %(changed)s.", news)
    : "";
  showCharts(charts, cells, before?.cells ?? new Map());
  showIndices(find(".indices"), indices, unusual(rules));
  choose(chosen);
}

/** @param {string | null} key */
function choose(key) {
  chosen = key;
  markChosen(charts, key);
  if (shown) showDetail(detail, shown.cells.get(key ?? ""), before?.cells.get(key ?? ""), unusual(shown.rules), dealerPeeks(shown.rules));
}

function closeDetail() {
  find(".chart [aria-pressed=true]").focus();
  choose(null);
}

for (const [action, letter] of Object.entries(LETTERS)) {
  const sample = element("b", letter);
  sample.dataset.play = action;
  find(".chart-key").append(element("li", [sample, ACTION_NAMES[action]]));
}
onCell(charts, (key) => {
  choose(key);
  // On a small screen the values rise over the foot of the page, where the cell may have been.
  takePress();
  find(".chart [aria-pressed=true]").scrollIntoView({ block: "nearest" });
});
pressesOnce(find(".close"), closeDetail);
onKeys(["Escape"], closeDetail, { onlyIf: (focused) => chosen && charts.contains(focused) });
pressesOnce(find(".print"), () => print());
pressesOnce(find(".retry"), update);
form.addEventListener("change", update);
// The form starts open where the charts still fit under it.
const linesOnScreen = innerHeight / parseFloat(getComputedStyle(document.documentElement).fontSize);
find(".rule-choices").toggleAttribute("open", innerWidth >= 960 && linesOnScreen >= 40);
checkNumberFields(form);
followRuleSets(form);
fillFields(form, linked);
update();
