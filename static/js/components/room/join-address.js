/** The address and the QR code by which phones join. They follow the machine's networks, and the teacher's choice. */

import { watcher } from "../../lib/changes.js";
import { element, find, setText, wait } from "../../lib/dom.js";
import { language } from "../../lib/language.js";

/** @import { WayIn } from "webapp/web/way_in.py" */

const LOOK_EVERY_MS = 3000;

/**
 * @param {HTMLElement} page
 * @param {string} roomId
 */
export function setUpJoinAddress(page, roomId) {
  const path = `/api/page/rooms/${roomId}/way-in`;
  const addressChanged = watcher();
  /** Counts what has been shown, so that a slow look cannot undo a choice that was made meanwhile. */
  let shown = 0;

  /** @param {WayIn} way */
  function show({ address, qr }) {
    shown++;
    if (!addressChanged(address)) return;
    setText(find(".way-in span", page), address);
    // A long address breaks before its path, and not within it.
    find(".lobby .address", page).replaceChildren(address.replace(/\/join$/, ""), element("wbr", ""), "/join");
    find(".lobby .qr", page).innerHTML = qr;
  }

  /** @param {(way: WayIn) => void} onLook */
  async function follow(onLook) {
    while ("follows" in find(".way-in", page).dataset) {
      await wait(LOOK_EVERY_MS);
      const before = shown;
      // The room's socket is what says that the server is out of reach.
      const way = await look().catch(() => null);
      if (way && shown === before) onLook(way);
    }
  }

  /** @returns {Promise<WayIn | null>} */
  async function look() {
    const response = await fetch(`${path}?lang=${language}`, { signal: AbortSignal.timeout(3 * LOOK_EVERY_MS) });
    return response.ok ? response.json() : null;
  }

  return { path, show, follow };
}
