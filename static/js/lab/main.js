/** An experiment's page. The server runs it and draws the conclusion, and the address holds the run. */

import { find, setText } from "../dom.js";
import { _ } from "../language.js";
import { conclude, showProgress } from "./findings.js";
import { startRun } from "./run.js";
import { readSetups } from "./setups.js";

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

/**
 * @param {"starting" | "running" | "ended"} state
 * @param {string} status
 */
function enter(state, status) {
  clearTimeout(slowStart);
  page.dataset.state = state;
  find(".run").setAttribute("aria-disabled", String(state !== "ended"));
  find(".stop").setAttribute("aria-disabled", String(state === "ended"));
  setText(find(".status"), status);
}

/** @param {string} seed empty for new cards */
function start(seed) {
  if (stopRun) return;
  latest = null;
  problem.hidden = true;
  find(".spoken").textContent = "";
  enter("starting", _("Shuffling…"));
  slowStart = setTimeout(() => enter("starting", _("The first run takes a little longer to start.")), SLOW_START_MS);
  const experiment = page.dataset.experiment ?? "";
  stopRun = startRun({ experiment, ...readSetups(), [size.name]: size.value, seed }, receive);
}

/** @param {string} status */
function end(status) {
  stopRun?.();
  stopRun = null;
  enter("ended", status);
  if (latest) conclude(latest.findings, form.querySelector("[name=prediction]:checked"));
}

function endEarly() {
  if (latest) end(_("Stopped early."));
  else end(find(".conclusion").hidden ? "" : _("These figures are from the run before."));
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "waiting") return enter("starting", _("The lab is busy. Waiting for a turn…"));
  if (message.type === "failed") {
    problem.textContent = message.message;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
    return endEarly();
  }
  const isFirst = !latest;
  latest = message;
  showProgress(message);
  if (isFirst) {
    showLink(message.link);
    enter("running", _("Dealing…"));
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

form.addEventListener("submit", (event) => {
  event.preventDefault();
  start("");
});
form.addEventListener("input", ({ target }) => {
  if (!latest || stopRun || target === size) return;
  if (page.querySelector(".setups")) setText(find(".status"), _("The set-ups have changed since this run."));
  find(".outcome").hidden = true;
});
find(".stop").addEventListener("click", () => stopRun && endEarly());
const seed = opened.get("seed")?.trim();
if (seed) start(seed);
