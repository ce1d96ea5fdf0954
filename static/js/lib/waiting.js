/** Says what the page is waiting for, once a wait has lasted long enough to wonder about. */

import { element, setText } from "./dom.js";
import { _ } from "./language.js";

const SILENT_MS = 900;
const ASK_EVERY_MS = 1500;

const line = document.body.appendChild(element("p", "", { className: "waiting-line", ariaLive: "polite" }));
/** @type {Set<{words: string}>} */
const longWaits = new Set();
let isWarmingUp = false;
let isAsking = false;

/**
 * @template Outcome
 * @param {Promise<Outcome>} work
 * @param {string} [words] what it waits for, unless the server is still warming up
 * @returns {Promise<Outcome>}
 */
export async function whileWaiting(work, words = _("Waiting for the server…")) {
  const wait = { words };
  const timer = setTimeout(() => {
    longWaits.add(wait);
    show();
    askWhy();
  }, SILENT_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (longWaits.delete(wait)) show();
  }
}

function show() {
  const [first] = longWaits;
  if (!first) isWarmingUp = false;
  const warmingUp = _("Preparing the odds. After installing, this takes a few seconds…");
  setText(line, isWarmingUp ? warmingUp : (first?.words ?? ""));
}

async function askWhy() {
  if (isAsking || !longWaits.size) return;
  isAsking = true;
  const answer = await fetch("/api/page/waiting")
    .then((response) => response.json())
    .catch(() => null);
  isAsking = false;
  isWarmingUp = Boolean(answer?.warming_up);
  show();
  if (isWarmingUp) setTimeout(askWhy, ASK_EVERY_MS);
}
