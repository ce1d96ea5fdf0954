/** The strategy page. The server computes each chart, and the address holds the rules and the choice of index plays. */

import { checkNumberFields, fillFields, followRuleSets, readFields } from "../../components/form-fields.js";
import { hasChanged, keyOf, LETTERS } from "../../components/strategy-chart/cells.js";
import { markChosen, onCell, showCharts } from "../../components/strategy-chart/grid.js";
import { ACTION_NAMES } from "../../lib/actions.js";
import { post, Refusal } from "../../lib/api.js";
import { element, find, findAll, handOverFocus, isLaidOut } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { percent } from "../../lib/numbers.js";
import { pressesOnce, takePress } from "../../lib/once.js";
import { dealerPeeks, PAYOUTS, payoutTerm, ruleTerms } from "../../lib/rule-terms.js";
import { openDetail, playsAt, showCell, showPlays } from "./detail.js";
import { IndexLists } from "./index-lists.js";
import { showKey, showMarks } from "./marks.js";
import { markChosenPlay, showRanking } from "./ranking.js";

/** @import { Rules } from "webapp/engine/rules.py" */
/** @import { ChartCell } from "webapp/odds/model.py" */
/** @import { ChartAnswer, EdgeAnswer } from "webapp/odds/queries.py" */
/** @import { Listing } from "./index-lists.js" */
/** @typedef {{rules: Rules, cells: Map<string, ChartCell>, edge: number, payouts: [string, number][]}} Strategy */

const page = find(".strategy");
const form = find(".rule-choices form");
const [charts, detail, ranking] = [find(".charts"), find(".cell-detail"), find(".ranking")];
const problem = find(".strategy > .problem");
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
/** @type {Listing | null} */
let listing = null;
/** The chosen cell, or the row of the list that chose it. */
let opener = charts;
let latest = 0;
const lists = new IndexLists(find(".index-choices"), linked, { onChoice: followChoices, onList: showList });

/** @type {(playerEv: number) => string} */
const houseEdge = (playerEv) => percent(-playerEv, 2);

/**
 * @param {Rules} rules
 * @returns {Promise<Strategy>}
 */
async function fetchStrategy(rules) {
  /** @type {[ChartAnswer, ...EdgeAnswer[]]} */
  const [chart, ...edges] = await Promise.all([
    post("/api/v1/chart", { rules }),
    ...PAYOUTS.map((pays) => post("/api/v1/edge", { rules: { ...rules, blackjack_pays: pays } })),
  ]);
  return {
    rules,
    cells: new Map(chart.cells.map((cell) => [keyOf(cell), cell])),
    edge: edges[PAYOUTS.indexOf(rules.blackjack_pays)].player_ev,
    payouts: PAYOUTS.map((pays, at) => [pays, edges[at].player_ev]),
  };
}

async function update() {
  const question = ++latest;
  page.setAttribute("aria-busy", "true");
  lists.forget();
  find(".change").textContent = _("Working out the chart…");
  try {
    const strategy = await fetchStrategy({ ...linked, ...readFields(form) });
    if (question !== latest) return;
    [before, shown] = [shown, strategy];
    page.setAttribute("aria-busy", "false");
    show(strategy);
  } catch (error) {
    if (question !== latest) return;
    find("span", problem).textContent = /** @type {Error} */ (error).message;
    find(".change").textContent = "";
    page.classList.toggle("outdated", shown !== null);
    find(".retry").hidden = error instanceof Refusal;
    problem.hidden = false;
    page.setAttribute("aria-busy", "false");
  }
}

/** @param {Rules} rules */
const unusual = (rules) => Object.fromEntries(Object.entries(rules).filter(([name, value]) => value !== usual[name]));

/** @param {Strategy} strategy */
function show({ rules, cells, edge, payouts }) {
  handOverFocus(problem, find(".rule-choices summary"));
  problem.hidden = true;
  page.classList.remove("outdated");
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
  followChoices();
  choose(chosen);
}

/** The depth is chosen with the index plays, since it changes nothing in the plain chart. */
const withDepth = (/** @type {Rules} */ rules) => ({ ...rules, reshuffle_below: lists.depth });

function followChoices() {
  if (!shown || !problem.hidden || page.getAttribute("aria-busy") === "true") return;
  const rules = unusual(withDepth(shown.rules));
  const system = lists.system === "hi-lo" ? null : lists.system;
  history.replaceState(null, "", link("/strategy", { ...rules, ...(lists.isOn && { indices: lists.which, system }) }));
  page.querySelector(".play-rules")?.setAttribute("href", link("/play", rules));
  find(".drill-indices").setAttribute("href", link("/drills", { drill: "index-plays", ...rules, system: lists.system }));
  find(".show-indices").hidden = lists.isOn;
  lists.load(withDepth(shown.rules));
}

/** @param {Listing | null} list */
function showList(list) {
  listing = list;
  for (const part of [ranking, find(".index-key")]) part.hidden = !list;
  page.classList.toggle("with-indices", Boolean(list));
  showMarks(charts, list?.marks ?? []);
  if (list) {
    showKey(find(".index-key"), list);
    showRanking(ranking, list);
  }
  choose(chosen);
}

/** @param {string} which as in the link */
function switchList(which) {
  lists.which = which;
  followChoices();
  const next = lists.isOn ? find("#indices-title") : find(".show-indices");
  next.focus({ preventScroll: true });
  // An open cell's sheet leaves a phone just the room for the form and the progress.
  if (lists.isOn) (which === "true" ? lists.place : lists.form).scrollIntoView({ block: "start" });
}

/**
 * @param {string | null} key
 * @param {number} [play] its place in the list; by default the cell's best
 */
function choose(key, play) {
  chosen = key;
  if (!shown) return;
  const cell = shown.cells.get(key ?? "");
  const plotted = play ?? (listing && playsAt(listing, key ?? "")[0]) ?? null;
  markChosen(charts, key);
  openDetail(detail, Boolean(cell) || plotted !== null);
  showCell(detail, cell, before?.cells.get(key ?? ""), unusual(withDepth(shown.rules)), dealerPeeks(shown.rules));
  showPlays(detail, listing, key ?? "", plotted);
  if (listing) markChosenPlay(ranking, listing, plotted);
}

/** @param {HTMLElement} pressed */
function keepInView(pressed) {
  opener = pressed;
  takePress();
  // On a small screen the values rise over the foot of the page, where the cell may have been.
  const rises = getComputedStyle(detail).position === "fixed";
  const plot = find(".crossing", detail);
  if (!rises && !find(".cell-plays").hidden) (plot.hidden ? detail : plot).scrollIntoView({ block: "nearest" });
  if (rises || charts.contains(pressed)) pressed.scrollIntoView({ block: "nearest" });
}

function closeDetail() {
  // A new chart or list has new buttons.
  const [cell = find(".print")] = findAll(".chart [aria-pressed=true]");
  (opener.isConnected ? opener : cell).focus();
  choose(null);
}

/** @type {(place: HTMLElement, act: (at: number, button: HTMLElement) => void) => void} */
function onPlay(place, act) {
  place.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    // A press anywhere on a row is meant for its button.
    const pressed = target.closest("button") ?? target.closest("tr")?.querySelector("button");
    if (pressed?.dataset.at) act(Number(pressed.dataset.at), pressed);
  });
}

for (const [action, letter] of Object.entries(LETTERS)) {
  const sample = element("b", letter);
  sample.dataset.play = action;
  find(".chart-key").append(element("li", [sample, ACTION_NAMES[action]]));
}
onCell(charts, (key) => {
  choose(key);
  keepInView(find(".chart [aria-pressed=true]"));
});
onPlay(ranking, (at, button) => {
  if (!listing) return;
  // Where the list has a plot beside it, opening the cell too would only move the list.
  const beside = find(".crossing", ranking);
  if (isLaidOut(beside)) {
    markChosenPlay(ranking, listing, at);
    takePress();
    return beside.scrollIntoView({ block: "nearest" });
  }
  choose(keyOf(listing.plays[at]), at);
  keepInView(button);
});
onPlay(detail, (at) => choose(chosen, at));
pressesOnce(find(".show-indices"), () => switchList("true"));
pressesOnce(find(".plain-chart"), () => switchList("false"));
for (const button of findAll(".work-out")) pressesOnce(button, () => switchList("20"));
pressesOnce(find(".close"), closeDetail);
onKeys(["Escape"], closeDetail, { onlyIf: (focused) => chosen && (charts.contains(focused) || ranking.contains(focused)) });
pressesOnce(find(".print"), () => print());
pressesOnce(find(".retry"), update);
form.addEventListener("change", update);
// The form starts open where the charts still fit under it.
const linesOnScreen = innerHeight / parseFloat(getComputedStyle(document.documentElement).fontSize);
find(".rule-choices").toggleAttribute("open", !lists.isOn && innerWidth >= 960 && linesOnScreen >= 40);
checkNumberFields(form);
followRuleSets(form);
fillFields(form, linked);
update();
