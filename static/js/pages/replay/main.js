/** One round, forwards and back on the felt. */

import { Felt } from "../../components/felt/felt.js";
import { describe } from "../../components/felt/narration.js";
import { ask, POLL_MS, setUpHistoryPage } from "../../components/history-requests.js";
import { find, findAll } from "../../lib/dom.js";
import { onButtonKeys, onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { comment, setUpCommentary, stopsOf } from "./commentary.js";
import { framesOf } from "./frames.js";

/** @import { Replay } from "webapp/history/seat_history.py" */
/** @import { FoundReplay } from "webapp/web/pages/history.py" */

const page = find(".replay");
/** @type {HTMLInputElement} */
const slider = find(".stepper input");
const felt = new Felt(find(".felt"), find(".count"));
const { tableId, tell, roundLink, attempt } = setUpHistoryPage(page);
const mistakes = new URLSearchParams(location.search).has("mistakes");

async function load() {
  /** @type {FoundReplay} */
  const { replay, system = "" } = await ask(`${tableId}/rounds/${page.dataset.round}`, { mistakes });
  if (!replay) {
    tell(_("The history is catching up, and has not reached this round yet."));
    return void setTimeout(attempt, POLL_MS, load);
  }
  if (page.dataset.state === "ready") return;
  tell("");
  page.dataset.state = "ready";
  find(".system").textContent = system;
  const listing = link(`/history/${tableId}`, { before: replay.next && replay.round.number + 1, mistakes: mistakes || null });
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
  };
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll(".stepper button");

  function draw() {
    felt.show(frames[shown].view);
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
      felt.cloth.announce("");
      if (step && shown === from + 1) await felt.play(frames[from].view, [step]);
      else if (step) felt.say(describe(step, view, felt.names));
      draw();
    }
    moving = false;
  }

  slider.max = String(last);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  for (const button of buttons) button.addEventListener("click", () => go(targets[button.name]()));
  const options = { evenIn: slider, evenHidden: true, repeats: true };
  onButtonKeys(find(".stepper"), options);
  onKeys(["Home"], () => go(0), options);
  onKeys(["End"], () => go(last), options);
  setUpCommentary(stops, go);
  draw();
}

attempt(load);
