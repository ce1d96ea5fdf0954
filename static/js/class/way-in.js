/** The address and the QR code by which phones join. They follow the machine's networks, and the teacher's choice. */

import { watcher } from "../changes.js";
import { element, find, setText, wait } from "../dom.js";
import { language } from "../language.js";
import { roomKey } from "./link.js";

/** @import { WayIn } from "./types.js" */

const LOOK_EVERY_MS = 3000;

export const WAY_IN_PATH = `/api/page/rooms/${roomKey}/way-in`;

const addressChanged = watcher();
/** Counts what has been shown, so that a slow look cannot undo a choice that was made meanwhile. */
let shown = 0;

/** @param {WayIn} way */
export function showWayIn({ address, qr }) {
  shown++;
  if (!addressChanged(address)) return;
  setText(find(".way-in span"), address);
  // A long address breaks before its path, and not within it.
  find(".lobby .address").replaceChildren(address.replace(/\/join$/, ""), element("wbr", ""), "/join");
  find(".lobby .qr").innerHTML = qr;
}

/** @param {(way: WayIn) => void} show */
export async function followWayIn(show) {
  while ("follows" in find(".way-in").dataset) {
    await wait(LOOK_EVERY_MS);
    const before = shown;
    // The room's socket is what says that the server is out of reach.
    const way = await look().catch(() => null);
    if (way && shown === before) show(way);
  }
}

/** @returns {Promise<WayIn | null>} */
async function look() {
  const response = await fetch(`${WAY_IN_PATH}?lang=${language}`, { signal: AbortSignal.timeout(3 * LOOK_EVERY_MS) });
  return response.ok ? response.json() : null;
}
