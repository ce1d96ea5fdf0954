/** The teacher's buttons and keys, on the console and on the projector. A presenter's clicker works too. */

import { askFirst } from "../confirm.js";
import { find, findAll, isCombination, isLaidOut, setText } from "../dom.js";
import { pressGuard } from "../once.js";
import { controlsFor, shortcutOf } from "../shortcuts.js";
import { warningFor } from "./warnings.js";

/** @import { Direct, Direction, Room, Send } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const SAME_AS = { " ": "ArrowRight", PageDown: "ArrowRight", PageUp: "ArrowLeft" };
/** These say how something is to be, so that a repeat changes nothing. Any other request moves the lesson. */
const SETTINGS = ["switch", "pace", "follow", "rename", "remove"];

const [next, back, onward, reopen] = ["next", "back", "onward", "reopen"].map((name) => find(`[name=${name}]`));

/** @type {Room | null} */
let latest = null;
let pressing = false;

const once = pressGuard((busy) => {
  pressing = busy;
  showReadiness();
});

/**
 * @param {Send} send
 * @returns {Direct} asks first where it must, sends with the latest cue, and shows any refusal
 */
export function setUpDrive(send) {
  const carryOut = async (/** @type {Direction} */ request) => {
    const [cue, warning] = [latest?.front?.next.cue ?? 0, latest && warningFor(request, latest)];
    if (warning && !(await askFirst(warning))) return false;
    const reply = await send({ cue, ...request });
    setText(find(".refusal"), reply.type === "refused" && reply.code !== "stale" ? reply.message : "");
    return reply.type !== "refused";
  };
  /** @type {Direct} */
  const direct = (request) => {
    if (SETTINGS.includes(request.action)) return carryOut(request);
    if (pressing) return Promise.resolve(false);
    return new Promise((resolve) =>
      once(async () => {
        const deals = request.action === "next" && latest?.front?.next.kind === "deal";
        const done = await carryOut(request);
        resolve(done);
        return done && !(deals && latest?.front?.next.may_hurry);
      }),
    );
  };
  for (const button of [next, back, onward, reopen]) {
    button.addEventListener("click", async () => {
      if (!latest || button.classList.contains("idle")) return;
      if ((await direct({ action: button.getAttribute("name") ?? "" })) && button === reopen) focusNext();
    });
  }
  for (const toggle of findAll("[data-switch]")) {
    const name = toggle.dataset.switch ?? "";
    const flipOnce = pressGuard((busy) => toggle.setAttribute("aria-disabled", String(busy)));
    toggle.addEventListener("click", () => flipOnce(() => latest && direct({ action: "switch", name, on: !latest.switches[name] })));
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
  find("[data-switch=paused]").hidden = room.phase === "ended";
  next.classList.toggle("idle", room.phase === "ended");
  onward.classList.toggle("idle", room.phase !== "running");
  back.classList.toggle("idle", !room.front.next.can_go_back);
  showReadiness();
  for (const toggle of findAll("[data-switch]")) {
    toggle.setAttribute("aria-checked", String(room.switches[toggle.dataset.switch ?? ""]));
  }
}

/** Marks the controls that move the lesson for as long as they would ignore a press. */
export function showReadiness() {
  for (const control of findAll("[data-moves], [name=end]")) {
    control.setAttribute("aria-disabled", String(pressing || control.classList.contains("idle")));
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (isCombination(event) || !(target instanceof Element)) return;
  // A clicker sends the page keys, which would change a list that still has the focus.
  const isTargets = target.matches("input, select") ? !key.startsWith("Page") : key === " " && target.matches("button, summary");
  const turn = isTargets ? "" : (SAME_AS[key] ?? (key.startsWith("Arrow") ? key : ""));
  const control = controlsFor(turn || shortcutOf(event)).find(isLaidOut);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
}
