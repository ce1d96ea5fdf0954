/** Asks for the hidden count in the place of the buttons. After a miss it deals the cards again, with their tags. */

import { Answer } from "../../components/answer/answer.js";
import { notify } from "../../components/controls/notice.js";
import { dealAgain } from "../../components/recount.js";
import { find, setText } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";
import { _ } from "../../lib/language.js";
import { countText } from "../../lib/numbers.js";
import { pressesOnce, pressGuard } from "../../lib/once.js";

/** @import { Reply, State } from "webapp/live/messages.py" */
/** @import { CountMarking } from "webapp/questions/count_checks.py" */

/**
 * @param {HTMLElement} page
 * @param {(answer: string) => Promise<Reply>} send
 * @param {() => void} keepFocus
 */
export function setUpCountCheck(page, send, keepFocus) {
  const [place, asking, recount, strip] = [".count-check", ".asking", ".recount", ".recount-cards"].map((part) => find(part, page));

  /** The round whose question has been put, so that it is put only once. */
  let askedAfter = -1;

  const isChecking = () => !place.hidden;

  /** @param {State} state */
  function showCountCheck({ ask_count: asked, count_start: start, view, settings }) {
    if (asked && view.round !== askedAfter) {
      askedAfter = view.round;
      typing.turnTo([page.dataset.table, view.you, view.round].join());
      show(asking);
      const question = start
        ? _("What is the running count? It began at %(start)s.", { start: countText(start) })
        : _("What is the running count?");
      notify(question, "question");
      typing.focus();
    } else if (isChecking() && (view.round !== askedAfter || !settings.hide_count || !settings.count_checks)) {
      close();
    }
  }

  /** @param {HTMLElement | null} part */
  function show(part) {
    strip.replaceChildren();
    place.hidden = !part;
    asking.hidden = find(".skip-check", page).hidden = part !== asking;
    recount.hidden = part !== recount;
    if (!part) keepFocus();
  }

  function close() {
    show(null);
    notify("");
  }

  /** @param {CountMarking} marking */
  function showMarking({ answer, running, start, cards, tags, right, asked }) {
    const figures = { answer: countText(answer), count: countText(running), right, asked };
    if (answer === running) {
      show(null);
      return notify(_("Yes, %(count)s. Right so far: %(right)s of %(asked)s.", figures), "right");
    }
    show(recount);
    notify(_("You said %(answer)s. The count is %(count)s.", figures), "problem");
    setText(find(".recount-key", page), _("Here is the count, card by card from %(start)s.", { start: countText(start) }));
    find(".play-on", page).focus({ preventScroll: true });
    dealAgain(strip, { start, cards, tags });
  }

  const once = pressGuard();
  const check = async (/** @type {string} */ typed) => {
    const reply = await send(typed);
    if (reply.type === "count_checked") return showMarking(reply.marking);
    if (reply.type === "refused") notify(reply.message, "question");
    typing.askAgain();
    return false;
  };
  const typing = new Answer(find(".answering", place), (typed) => once(() => check(typed)));
  typing.show({ kind: "number", keys: [] });
  for (const way of [".play-on", ".skip-check"]) pressesOnce(find(way, page), close);
  onKeys(["Escape"], close, { onlyIf: (focused) => place.contains(focused) });

  return { show: showCountCheck, isChecking };
}
