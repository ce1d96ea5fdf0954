/** The teacher's buttons and keys, on the console and on the projector. A presenter's clicker works too. */

import { find, findAll, isCombination, setText, wait } from "../dom.js";
import { preferences } from "../preferences.js";

/** @import { Direct, Room, Send } from "./types.js" */

/** A second press this soon was not aimed at the new step. Only dealing may be hurried. */
const SETTLE_MS = 400;
/** @type {Record<string, string | undefined>} */
const SAME_AS = { " ": "ArrowRight", PageDown: "ArrowRight", PageUp: "ArrowLeft" };

const [next, back, onward] = [find("[name=next]"), find("[name=back]"), find("[name=onward]")];

/** @type {Room | null} */
let latest = null;
let pressing = false;

/**
 * @param {Send} send
 * @returns {Direct} sends with the latest cue, and shows any refusal
 */
export function setUpDrive(send) {
  const direct = async (/** @type {object} */ request) => {
    const reply = await send({ cue: latest?.front?.next.cue ?? 0, ...request });
    setText(find(".refusal"), reply.type === "refused" && reply.code !== "stale" ? reply.message : "");
    return reply.type !== "refused";
  };
  next.addEventListener("click", async () => {
    if (pressing || !latest) return;
    showPressing(true);
    await direct({ action: "next" });
    if (latest.front?.next.kind !== "deal") await wait(SETTLE_MS);
    showPressing(false);
  });
  back.addEventListener("click", () => latest?.front?.next.can_go_back && direct({ action: "back" }));
  onward.addEventListener("click", () => latest?.phase === "running" && direct({ action: "onward" }));
  for (const toggle of findAll("[data-switch]")) {
    const name = toggle.dataset.switch ?? "";
    toggle.addEventListener("click", () => latest && direct({ action: "switch", name, on: !latest.switches[name] }));
  }
  // After a click, Space would otherwise press the same button again.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element && target.closest("button[aria-keyshortcuts]")) focusNext();
  });
  document.addEventListener("keydown", press);
  return direct;
}

/** For when a control has done its work, so that the next key moves the lesson on. */
export function focusNext() {
  next.focus({ preventScroll: true });
}

/** @param {Room} room */
export function showDrive(room) {
  latest = room;
  if (!room.front) return;
  setText(find("span", next), room.front.next.label);
  Object.assign(next.dataset, { kind: room.front.next.kind, cue: room.front.next.cue });
  onward.hidden = !room.plan;
  onward.setAttribute("aria-disabled", String(room.phase !== "running"));
  back.setAttribute("aria-disabled", String(!room.front.next.can_go_back));
  for (const toggle of findAll("[data-switch]")) {
    toggle.setAttribute("aria-checked", String(room.switches[toggle.dataset.switch ?? ""]));
  }
}

/** @param {boolean} now */
function showPressing(now) {
  pressing = now;
  next.setAttribute("aria-disabled", String(now));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (isCombination(event) || !(target instanceof Element)) return;
  // A clicker sends the page keys, which would change a list that still has the focus.
  if ((target.matches("input, select") && !key.startsWith("Page")) || (key === " " && target.matches("button, summary"))) return;
  const shortcut = SAME_AS[key] ?? (key.length > 1 ? key : preferences.keys && key.toUpperCase());
  const control = findAll("[aria-keyshortcuts]").find((each) => each.getAttribute("aria-keyshortcuts") === shortcut);
  if (!control?.checkVisibility()) return;
  event.preventDefault();
  if (!event.repeat) control.click();
}
