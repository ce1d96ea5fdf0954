/** One round, forwards and back on the felt. */

import { find, findAll, isCombination } from "../dom.js";
import { playSteps, showView } from "../felt/director.js";
import { announce } from "../felt/furniture.js";
import { describe, say } from "../felt/narration.js";
import { _ } from "../language.js";
import { comment, listStops, stopsOf } from "./commentary.js";
import { framesOf } from "./frames.js";
import { ask, attempt, link, POLL_MS, query, roundLink, tableId, tell } from "./requests.js";

/** @import { Replay } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };
/** @type {Record<string, string | undefined>} */
const SHIFTED_KEYS = { ArrowLeft: "earlier", ArrowRight: "later" };

const page = find(".replay");
/** @type {HTMLInputElement} */
const slider = find(".stepper input");
const mistakes = query.has("mistakes");

async function load() {
  /** @type {{replay: Replay | null, system: string}} */
  const { replay, system } = await ask(`${tableId}/rounds/${page.dataset.round}`, { mistakes });
  if (!replay) {
    tell(_("The history is catching up, and has not reached this round yet."));
    return void setTimeout(attempt, POLL_MS, load);
  }
  if (page.dataset.state === "ready") return;
  tell("");
  page.dataset.state = "ready";
  find(".system").textContent = system;
  const listing = link(`/history/${tableId}`, { before: replay.next && replay.round.number + 1, mistakes });
  find(".all-rounds").setAttribute("href", listing);
  for (const [rel, number] of Object.entries({ prev: replay.previous, next: replay.next })) {
    if (number) Object.assign(find(`[rel=${rel}]`), { href: roundLink(number, mistakes), ariaDisabled: null });
  }
  run(replay);
}

/** @param {Replay} replay */
function run(replay) {
  const frames = framesOf(replay.moves);
  const [stops, last] = [stopsOf(replay, frames), frames.length - 1];
  let wanted = ((mistakes && stops.find((stop) => stop.verdict === "mistake")) || stops[1]).at;
  let shown = wanted;
  let moving = false;

  /** @type {Record<string, () => number>} */
  const targets = {
    back: () => Math.max(wanted - 1, 0),
    on: () => Math.min(wanted + 1, last),
    earlier: () => stops.filter((stop) => stop.at < wanted).at(-1)?.at ?? 0,
    later: () => stops.find((stop) => stop.at > wanted)?.at ?? last,
    first: () => 0,
    last: () => last,
  };
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll(".stepper button");

  function draw() {
    showView(frames[shown].view);
    comment(replay, frames, stops, shown);
    slider.value = String(wanted);
    slider.setAttribute("aria-valuetext", _("Step %(step)s of %(steps)s", { step: wanted + 1, steps: last + 1 }));
    for (const button of buttons) button.setAttribute("aria-disabled", String(targets[button.name]() === wanted));
  }

  /** @param {number} at one step forwards is animated; presses that come meanwhile are not lost */
  async function go(at) {
    wanted = at;
    if (moving) return;
    moving = true;
    while (shown !== wanted) {
      const [from, { step, view }] = [shown, frames[wanted]];
      shown = wanted;
      announce("");
      if (step && shown === from + 1) await playSteps(frames[from].view, [step]).catch(reportError);
      else if (step) say(describe(step, view));
      draw();
    }
    moving = false;
  }

  slider.max = String(last);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  for (const button of buttons) button.addEventListener("click", () => go(targets[button.name]()));
  addEventListener("keydown", (event) => {
    const name = (event.shiftKey ? SHIFTED_KEYS : KEYS)[event.key];
    if (!name || isCombination(event)) return;
    event.preventDefault();
    go(targets[name]());
  });
  listStops(stops, go);
  draw();
}

attempt(load);
