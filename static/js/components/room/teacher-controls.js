/** The teacher's buttons and keys, on the console and on the projector. A presenter's clicker works too. */

import { find, findAll, setText } from "../../lib/dom.js";
import { onButtonKeys, onKeys } from "../../lib/keys.js";
import { pressGuard } from "../../lib/once.js";
import { askFirst } from "../confirm.js";
import { setUpSharedPlays } from "./shared-plays.js";
import { setUpTally } from "./tally.js";
import { warningFor } from "./warnings.js";

/** @import { RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Send } from "./connection.js" */
/** @typedef {{action: string, [field: string]: unknown}} Direction */
/** @typedef {(request: Direction) => Promise<boolean>} Direct false if it was refused or not sent */
/** @typedef {ReturnType<typeof setUpTeacherControls>} TeacherControls */

/** A repeat of these changes nothing. Any other request moves the lesson. */
const SETTINGS = ["switch", "pace", "follow", "rename", "remove", "work"];

const switchOf = (/** @type {HTMLElement} */ toggle) => /** @type {keyof RoomView["switches"]} */ (toggle.dataset.switch);

/**
 * @param {HTMLElement} main
 * @param {Send} send
 */
export function setUpTeacherControls(main, send) {
  const [next, back, onward, reopen] = ["next", "back", "onward", "reopen"].map((name) => find(`[name=${name}]`, main));

  const tally = setUpTally(main, send, next);

  /** @type {RoomView | null} */
  let latest = null;
  let pressing = false;

  const once = pressGuard((busy) => {
    pressing = busy;
    showReadiness();
  });

  const carryOut = async (/** @type {Direction} */ request) => {
    const [cue, warning] = [latest?.front?.next.cue ?? 0, latest && warningFor(request, latest)];
    if (warning && !(await askFirst(warning))) return false;
    // What was typed a moment ago goes first, and a reveal waits for it to be put right.
    if (!(await tally.save()) && request.action === "next") return false;
    const reply = await send({ cue, ...request });
    setText(find(".refusal", main), reply.type === "refused" && reply.code !== "stale" ? reply.message : "");
    return reply.type !== "refused";
  };

  /** @type {Direct} asks first where it must, sends with the latest cue, and shows any refusal */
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

  const showPlays = setUpSharedPlays(find(".shared-plays", main), direct, next);

  /** For when a control has done its work, so that the next key moves the lesson on. */
  function focusNext() {
    next.focus({ preventScroll: true });
  }

  /** @param {RoomView} room */
  function show(room) {
    latest = room;
    if (!room.front) return;
    tally.show(room);
    showPlays(room);
    setText(find("span", next), room.front.next.label);
    Object.assign(next.dataset, { kind: room.front.next.kind, cue: room.front.next.cue });
    onward.hidden = !room.plan;
    find("[data-switch=paused]", main).hidden = room.phase === "ended";
    next.classList.toggle("idle", room.phase === "ended");
    onward.classList.toggle("idle", room.phase !== "running");
    back.classList.toggle("idle", !room.front.next.can_go_back);
    showReadiness();
    for (const toggle of findAll("[data-switch]", main)) {
      toggle.setAttribute("aria-checked", String(room.switches[switchOf(toggle)]));
    }
  }

  /** Marks the controls that move the lesson for as long as they would ignore a press. */
  function showReadiness() {
    for (const control of findAll("[data-moves], [name=end]", main)) {
      control.setAttribute("aria-disabled", String(pressing || control.classList.contains("idle")));
    }
  }

  for (const button of [next, back, onward, reopen]) {
    button.addEventListener("click", async () => {
      if (!latest || button.classList.contains("idle")) return;
      if ((await direct({ action: button.getAttribute("name") ?? "" })) && button === reopen) focusNext();
    });
  }
  for (const toggle of findAll("[data-switch]", main)) {
    const name = switchOf(toggle);
    const flipOnce = pressGuard((busy) => toggle.setAttribute("aria-disabled", String(busy)));
    toggle.addEventListener("click", () => flipOnce(() => latest && direct({ action: "switch", name, on: !latest.switches[name] })));
  }
  // After a click, Space would otherwise press the same button again.
  main.addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element && target.closest("button[aria-keyshortcuts], .exercise button, .tally [aria-pressed=true]")) focusNext();
  });
  onButtonKeys(main);
  onKeys(["Space", "PageDown"], next);
  onKeys(["PageUp"], back);

  return { direct, focusNext, show, showReadiness };
}
