/** The console's choice among the machine's addresses, and its help for when phones cannot connect. */

import { setUpJoinAddress } from "../../components/room/join-address.js";
import { post } from "../../lib/api.js";
import { watcher } from "../../lib/changes.js";
import { element, find, setText, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { WayIn } from "webapp/web/way_in.py" */

/** By then somebody should have joined, if phones can. */
const PATIENCE_MS = 45_000;

/**
 * @param {HTMLElement} page
 * @param {string} roomId
 * @param {() => void} onMoved the room is now on another network
 */
export function setUpNetwork(page, roomId, onMoved) {
  const help = /** @type {HTMLDetailsElement} */ (find(".network:not([data-local])", page));
  const list = /** @type {HTMLSelectElement} */ (find(".origins select", page));
  const address = setUpJoinAddress(page, roomId);
  const originsChanged = watcher();
  let origin = list.value;
  let reached = false;

  /** @param {WayIn} way */
  function show(way) {
    address.show(way);
    if (way.origin !== origin) onMoved();
    origin = way.origin;
    if (originsChanged(way.origins)) list.replaceChildren(...way.origins.map(([value, label]) => element("option", label, { value })));
    if (list.value !== origin) list.value = origin;
    find(".origins", page).hidden = way.origins.length < 2;
    find(".network[data-local]", page).hidden = !way.local_only;
    help.hidden = way.local_only;
    setText(find(".whole-address", page), _("Have them type the whole address: %(address)s", { address: `${origin}/join` }));
  }

  async function choose() {
    const news = find(".origins [role=alert]", page);
    try {
      show(await post(address.path, { origin: list.value }));
      news.hidden = true;
    } catch (error) {
      list.value = origin;
      showLine(news, /** @type {Error} */ (error).message);
    }
  }

  /** @param {boolean} now whether anyone has joined from another device */
  function showReached(now) {
    reached = now;
    if (reached) showUnreached(false);
  }

  /** @param {boolean} now */
  function showUnreached(now) {
    const line = find(".unreached", page);
    if (line.hidden !== now) return;
    line.hidden = !now;
    help.open = now;
  }

  list.addEventListener("change", choose);
  address.follow(show);
  setTimeout(() => showUnreached(!reached), PATIENCE_MS);

  return showReached;
}
