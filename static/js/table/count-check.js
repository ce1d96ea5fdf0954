/** Asks for the hidden count in the place of the buttons. After a miss it deals the cards again, with their tags. */

import { find, setText } from "../dom.js";
import { _ } from "../language.js";
import { setUpNumberPad, turnPadTo } from "../number-pad.js";
import { countText } from "../numbers.js";
import { pressesOnce, pressGuard } from "../once.js";
import { dealAgain } from "../recount.js";
import { keepFocus } from "./focus.js";
import { notify } from "./messages.js";

/** @import { Marking, Reply, State } from "./types.js" */

const [place, asking, recount, strip] = [".count-check", ".asking", ".recount", ".recount-cards"].map((part) => find(part));

/** The round whose question has been put, so that it is put only once. */
let askedAfter = -1;
/** @type {HTMLInputElement} */
let field;

export const isChecking = () => !place.hidden;

/** @param {State} state */
export function showCountCheck({ ask_count: asked, count_start: start, view, settings }) {
  if (asked && view.round !== askedAfter) {
    askedAfter = view.round;
    turnPadTo([find(".room").dataset.table, view.you, view.round].join());
    show(asking);
    const question = start
      ? _("What is the running count? It began at %(start)s.", { start: countText(start) })
      : _("What is the running count?");
    notify(question, "question");
    field.focus({ preventScroll: true });
  } else if (isChecking() && (view.round !== askedAfter || !settings.hide_count || !settings.count_checks)) {
    close();
  }
}

/** @param {(answer: string) => Promise<Reply>} send */
export function onCountAnswer(send) {
  const once = pressGuard();
  const check = async (/** @type {string} */ typed) => {
    const reply = await send(typed);
    if (reply.type === "count_checked") return showMarking(reply.marking);
    if (reply.type === "refused") notify(reply.message, "question");
    field.setAttribute("aria-invalid", "true");
    field.select();
    return false;
  };
  field = setUpNumberPad(find(".number-pad", place), (typed) => once(() => check(typed)));
  for (const way of [".play-on", ".skip-check"]) pressesOnce(find(way), close);
  place.addEventListener("keydown", ({ key }) => key === "Escape" && close());
}

/** @param {HTMLElement | null} part */
function show(part) {
  strip.replaceChildren();
  place.hidden = !part;
  asking.hidden = find(".skip-check").hidden = part !== asking;
  recount.hidden = part !== recount;
  if (!part) keepFocus();
}

function close() {
  show(null);
  notify("");
}

/** @param {Marking} marking */
function showMarking({ answer, running, start, cards, tags, right, asked }) {
  const figures = { answer: countText(answer), count: countText(running), right, asked };
  if (answer === running) {
    show(null);
    return notify(_("Yes, %(count)s. Right so far: %(right)s of %(asked)s.", figures), "right");
  }
  show(recount);
  notify(_("You said %(answer)s. The count is %(count)s.", figures), "problem");
  setText(find(".recount-key"), _("Here is the count, card by card from %(start)s.", { start: countText(start) }));
  find(".play-on").focus({ preventScroll: true });
  dealAgain(strip, { start, cards, tags });
}
