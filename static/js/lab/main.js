/** An experiment's page. The server runs it and draws the conclusion, and the address holds the run. */

import { find, handOverFocus, setText } from "../dom.js";
import { _ } from "../language.js";
import { pressesOnce, pressGuard } from "../once.js";
import { conclude, showProgress } from "./findings.js";
import { startRun } from "./run.js";
import { asLink, doubtIn, fillSetups, readSetups } from "./setups.js";

/** @import { Setups } from "./setups.js" */
/** @import { Message, Progress } from "./types.js" */

const SLOW_START_MS = 2500;

const page = find(".experiment");
const form = find(".bench");
const problem = find(".problem[role=alert]");
/** @type {HTMLSelectElement} */
const size = find(".size");
const opened = new URLSearchParams(location.search);

/** @type {(() => void) | null} */
let stopRun = null;
/** @type {Progress | null} */
let latest = null;
let slowStart = 0;
/** @type {Setups} of the run that was started last */
let started = [];
/** @type {Setups | null} of the run whose results the page holds */
let shown = null;
let justPressed = false;

/** @param {Setups} setups */
const standInForm = (setups) => JSON.stringify(setups) === JSON.stringify(readSetups());

/** Results are in sight only under the set-ups that gave them. */
function matchResults() {
  const outdated = shown !== null && !standInForm(shown);
  find(".results").classList.toggle("outdated", outdated);
  find(".changed-setups").hidden = !outdated || stopRun !== null;
}

function showRunButton() {
  find(".run").setAttribute("aria-disabled", String(justPressed || stopRun !== null));
}

/** @param {string} message */
function complain(message) {
  problem.textContent = message;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * @param {"starting" | "running" | "ended"} state
 * @param {string} status
 */
function enter(state, status) {
  clearTimeout(slowStart);
  page.dataset.state = state;
  showRunButton();
  find(".stop").setAttribute("aria-disabled", String(state === "ended"));
  setText(find(".status"), status);
  matchResults();
}

/** @param {string} seed empty for new cards */
function start(seed) {
  started = readSetups();
  const doubt = doubtIn(started);
  if (doubt) return complain(doubt);
  latest = null;
  problem.hidden = true;
  find(".spoken").textContent = "";
  const experiment = page.dataset.experiment ?? "";
  stopRun = startRun({ experiment, ...asLink(started), [size.name]: size.value, seed }, receive);
  enter("starting", _("Shuffling…"));
  slowStart = setTimeout(() => enter("starting", _("The first run takes a little longer to start.")), SLOW_START_MS);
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
  showProgress({ ...latest, link });
  showLink(link);
  end(_("Stopped early."));
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "waiting") return enter("starting", _("The lab is busy. Waiting for a turn…"));
  if (message.type === "failed") {
    complain(message.message);
    return endEarly();
  }
  const isFirst = !latest;
  [latest, shown] = [message, started];
  if (isFirst) enter("running", _("Dealing…"));
  showProgress(message);
  if (isFirst) {
    showLink(message.link);
    if (find(".conclusion").getBoundingClientRect().bottom > innerHeight) find(".starter").scrollIntoView();
  }
  if (message.done === message.size) end(_("Finished, with seed %(seed)s.", { seed: message.link.seed }));
}

/** @param {Record<string, string>} link */
function showLink(link) {
  const address = `/lab?${new URLSearchParams(link)}`;
  history.replaceState(null, "", address);
  find(".run-link").setAttribute("href", address);
}

const once = pressGuard((busy) => {
  justPressed = busy;
  showRunButton();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!stopRun) once(() => start(""));
});
form.addEventListener("input", ({ target }) => {
  if (stopRun && !standInForm(started)) endEarly();
  matchResults();
  if (target !== size) find(".outcome").hidden = true;
});
pressesOnce(find(".changed-setups button"), () => {
  if (shown) fillSetups(shown);
  problem.hidden = true;
  handOverFocus(find(".changed-setups"), find(".results"));
  matchResults();
});
find(".stop").addEventListener("click", () => stopRun && endEarly());
const seed = opened.get("seed")?.trim();
if (seed) start(seed);
