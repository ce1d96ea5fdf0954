/** Says which list of index plays grades, and has it made if it is not there yet. */

import { find, setText } from "../../lib/dom.js";
import { keepDraft, readDraft } from "../../lib/drafts.js";
import { link } from "../../lib/links.js";

/** @import { IndexPlays, State } from "webapp/live/messages.py" */
/** @import { IndexWait } from "../../components/index-wait.js" */

/**
 * @param {HTMLElement} place
 * @param {() => void} onMade
 */
export function setUpIndexPlays(place, onMade) {
  /** @type {IndexWait | null} */
  let wait = null;
  /** The server names it after every move, which must not undo a Stop. */
  let wanted = "null";
  addEventListener("pagehide", () => keepDraft("stopped", wanted, find(".index-wait", place).dataset.state === "stopped"));

  /** @param {IndexPlays["awaited"]} game */
  async function waitFor(game) {
    const key = JSON.stringify(game);
    if (key === wanted) return;
    wanted = key;
    if (!game) return wait?.cancel();
    const { IndexWait } = await import("../../components/index-wait.js");
    // Nor must a reload.
    const isStopped = !wait && readDraft("stopped", key) === true;
    wait ??= new IndexWait(find(".index-wait", place));
    if (key !== wanted || !(await wait.until(...game, isStopped))) return;
    wanted = "null";
    onMade();
  }

  /** @param {State} state */
  function show({ settings: { standard, system }, view: { rules } }) {
    place.hidden = standard !== "index";
    if (place.hidden) waitFor(null);
    find("a", place).setAttribute("href", link("/strategy", { ...rules, indices: true, system }));
    find(".machine-note", place).hidden = rules.reshuffle_below < 1;
  }

  /** @param {IndexPlays} message */
  function hear({ name, awaited }) {
    setText(find("span", place), `${name}.`);
    if (!place.hidden) waitFor(awaited);
  }

  return { show, hear };
}
