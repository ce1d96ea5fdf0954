/** An experiment's page. The server runs it and draws the conclusion, and the address holds the run. */

import { find, findAll, handOverFocus, setText, showLine } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { percent } from "../../lib/numbers.js";
import { pressesOnce, pressGuard } from "../../lib/once.js";
import { conclude, isUndecided, showProgress } from "./findings.js";
import { startRun } from "./run.js";
import { setUpSetups } from "./setups.js";

/** @import { Setups } from "./setups.js" */
/** @import { RunProgress } from "webapp/lab/runs.py" */
/** @import { News } from "./run.js" */

const SLOW_START_MS = 900;

const page = find(".experiment");
const form = find(".bench");
const problem = find(".problem[role=alert]");
/** @type {HTMLSelectElement} */
const size = find(".size");
const more = find(".more");
const sides = setUpSetups(findAll("[data-side]"));
const opened = new URLSearchParams(location.search);

/** @type {(() => void) | null} */
let stopRun = null;
/** @type {RunProgress | null} */
let latest = null;
let slowStart = 0;
let isShared = false;
/** @type {Setups} of the run that was started last */
let started = [];
/** @type {Setups | null} of the run whose results the page holds */
let shown = null;
let justPressed = false;

/** @param {Setups} setups */
const standInForm = (setups) => JSON.stringify(setups) === JSON.stringify(sides.read());

/** Results are in sight only under the set-ups that gave them. */
function matchResults() {
  const outdated = shown !== null && !standInForm(shown);
  find(".results").classList.toggle("outdated", outdated);
  find(".changed-setups").hidden = !outdated || stopRun !== null;
}

function showRunButtons() {
  for (const button of [find(".run"), more]) button.setAttribute("aria-disabled", String(justPressed || stopRun !== null));
}

/** @param {string} message */
function complain(message) {
  showLine(problem, message);
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * @param {"starting" | "running" | "ended"} state
 * @param {string} status
 */
function enter(state, status) {
  clearTimeout(slowStart);
  page.dataset.state = state;
  showRunButtons();
  find(".stop").setAttribute("aria-disabled", String(state === "ended"));
  setText(find(".status"), status);
  offerMore();
  matchResults();
}

/** @param {string} seed empty for new cards */
function start(seed) {
  started = sides.read();
  const doubt = sides.doubtIn(started);
  if (doubt) return complain(doubt);
  [latest, isShared] = [null, false];
  problem.hidden = true;
  find(".spoken").textContent = "";
  const experiment = page.dataset.experiment ?? "";
  stopRun = startRun({ experiment, ...sides.asLink(started), [size.name]: size.value, seed }, receive);
  enter("starting", _("Shuffling…"));
  slowStart = setTimeout(() => enter("starting", _("Waiting for the simulator to start…")), SLOW_START_MS);
}

/** @returns {HTMLOptionElement | undefined} the next size on offer, if the last run settled too little */
function largerSize() {
  const { findings, done = 0 } = latest ?? {};
  return findings && isUndecided(findings) ? [...size.options].find(({ value }) => Number(value) >= 2 * done) : undefined;
}

function offerMore() {
  const larger = stopRun ? undefined : largerSize();
  if (!larger) handOverFocus(more, find(".results"));
  more.hidden = !larger;
  const count = Number(larger?.value ?? 0);
  const words =
    size.name === "players"
      ? ngettext("Try %(count)s player", "Try %(count)s players", count)
      : ngettext("Try %(count)s round", "Try %(count)s rounds", count);
  setText(more, words);
}

/** @param {string} status */
function end(status) {
  stopRun?.();
  stopRun = null;
  enter("ended", status);
  if (latest && standInForm(started)) conclude(latest.findings, form.querySelector("[name=prediction]:checked"));
}

function endEarly() {
  if (!latest) return end(shown ? _("These figures are from the run before.") : "");
  // The link and the files are of the figures on show, so they end where the run did.
  const link = { ...latest.link, [size.name]: String(latest.done) };
  showProgress({ ...latest, link }, sides.names);
  showLink(link);
  end(_("Stopped early."));
}

/** @param {News} message */
function receive(message) {
  if (message.type === "offline") return enter("starting", _("No connection. Reconnecting…"));
  if (message.type === "catching-up") return enter("starting", _("Catching up with the run…"));
  if (message.type === "waiting") {
    return enter("starting", _("The lab is busy. You are number %(place)s in the queue.", { place: message.place }));
  }
  if (message.type === "making-list") {
    return enter("starting", _("Working out the index plays: %(share)s", { share: percent(message.share) }));
  }
  if (message.type === "shared") return void (isShared = true);
  if (message.type === "failed") {
    complain(message.message);
    return endEarly();
  }
  const isFirst = !latest;
  [latest, shown] = [message, started];
  if (page.dataset.state !== "running") enter("running", _("Dealing…"));
  showProgress(message, sides.names);
  if (isFirst) {
    showLink(message.link);
    if (find(".conclusion").getBoundingClientRect().bottom > innerHeight) find(".starter").scrollIntoView();
  }
  if (message.done < message.size) return;
  const finished = _("Finished, with seed %(seed)s.", { seed: message.link.seed });
  end(isShared ? `${finished} ${_("Others ran it with you, on the same cards.")}` : finished);
}

/** @param {Record<string, string>} link */
function showLink(link) {
  const address = `/lab?${new URLSearchParams(link)}`;
  history.replaceState(null, "", address);
  find(".run-link").setAttribute("href", address);
}

const once = pressGuard((busy) => {
  justPressed = busy;
  showRunButtons();
});
form.addEventListener("submit", () => {
  if (!stopRun) once(() => start(""));
});
form.addEventListener("input", ({ target }) => {
  if (stopRun && !standInForm(started)) endEarly();
  matchResults();
  if (target !== size) find(".outcome").hidden = true;
});
pressesOnce(find(".changed-setups button"), () => {
  if (shown) sides.fill(shown);
  problem.hidden = true;
  handOverFocus(find(".changed-setups"), find(".results"));
  matchResults();
});
more.addEventListener("click", () =>
  once(() => {
    const larger = largerSize();
    if (!larger || stopRun) return;
    larger.selected = true;
    // The same seed deals the same cards again, and then goes on.
    start(latest?.link.seed ?? "");
  }),
);
find(".stop").addEventListener("click", () => stopRun && endEarly());
const seed = opened.get("seed")?.trim();
if (seed) start(seed);
