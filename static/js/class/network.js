/** The console's choice among the machine's addresses, and its help for when phones cannot connect. */

import { post } from "../api.js";
import { watcher } from "../changes.js";
import { element, find, setText } from "../dom.js";
import { _ } from "../language.js";
import { withdrawLink } from "./devices.js";
import { followWayIn, showWayIn, WAY_IN_PATH } from "./way-in.js";

/** @import { WayIn } from "./types.js" */

/** By then somebody should have joined, if phones can. */
const PATIENCE_MS = 45_000;

const help = /** @type {HTMLDetailsElement} */ (find(".network:not([data-local])"));
const list = /** @type {HTMLSelectElement} */ (find(".origins select"));
const originsChanged = watcher();
let origin = list.value;
let reached = false;

/** @param {WayIn} way */
function show(way) {
  showWayIn(way);
  if (way.origin !== origin) withdrawLink();
  origin = way.origin;
  if (originsChanged(way.origins)) list.replaceChildren(...way.origins.map(([value, label]) => element("option", label, { value })));
  if (list.value !== origin) list.value = origin;
  find(".origins").hidden = way.origins.length < 2;
  find(".network[data-local]").hidden = !way.local_only;
  help.hidden = way.local_only;
  setText(find(".whole-address"), _("Have them type the whole address: %(address)s", { address: `${origin}/join` }));
}

async function choose() {
  const news = find(".origins [role=alert]");
  try {
    show(await post(WAY_IN_PATH, { origin: list.value }));
    news.hidden = true;
  } catch (error) {
    list.value = origin;
    Object.assign(news, { hidden: false, textContent: /** @type {Error} */ (error).message });
  }
}

/** @param {boolean} now whether anyone has joined from another device */
export function showReached(now) {
  reached = now;
  if (reached) showUnreached(false);
}

/** @param {boolean} now */
function showUnreached(now) {
  const line = find(".unreached");
  if (line.hidden !== now) return;
  line.hidden = !now;
  help.open = now;
}

export function setUpNetwork() {
  list.addEventListener("change", choose);
  followWayIn(show);
  setTimeout(() => showUnreached(!reached), PATIENCE_MS);
}
