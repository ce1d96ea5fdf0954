/** A first visit's three hints. Each stands beside its thing at its moment, and goes when the player moves on. */

import { element, find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { preferences, savePreferences } from "../../lib/preferences.js";

/** @import { View } from "webapp/engine/view.py" */
/** @import { Felt } from "../../components/felt/felt.js" */

const HINTS = {
  bet: { beside: ".betting", text: _("Tap chips to choose your bet, then press Deal.") },
  play: { beside: ".wager", text: _("Watch your total: over 21 loses. Hit takes a card, and Stand stops.") },
  count: { beside: ".count", text: _("This is the card count. You can play without it.") },
};
/** @typedef {keyof typeof HINTS} Moment */

/**
 * @param {HTMLElement} page
 * @param {Felt} felt
 */
export function setUpHints(page, felt) {
  const bubble = element("p", "", { className: "first-hint" });

  /** @type {Set<string> | null} those whose moment has not passed. Null until it is known who is playing. */
  let due = null;
  /** @type {Moment | null} */
  let showing = null;
  /** @type {number | undefined} */
  let firstRound;

  /**
   * @param {View} view
   * @param {boolean} isCounter they have come with a ramp
   */
  function show(view, isCounter) {
    due ??= new Set(isNewcomer(view) && !isCounter ? Object.keys(HINTS) : []);
    const moment = momentOf(view);
    firstRound ??= view.round;
    if (view.seats[view.you].last_bet || view.round > firstRound) due.delete("bet");
    if (showing && showing !== moment) due.delete(showing);
    const wasShowing = showing;
    showing = moment && due.has(moment) ? moment : null;
    // The room for them is kept until the last has gone, so that the felt changes its size only once.
    page.classList.toggle("hinting", due.size > 0);
    if (!showing) return hide();
    const { beside, text } = HINTS[showing];
    page.dataset.hint = showing;
    bubble.textContent = text;
    find(beside, page).append(bubble);
    if (showing !== wasShowing) felt.say(text);
    if (showing === "count") savePreferences({ hinted: true });
  }

  /** While cards move. */
  function hide() {
    delete page.dataset.hint;
    bubble.remove();
  }

  return { show, hide };
}

/** @type {(view: View) => boolean} */
const isNewcomer = ({ staged, round, seats, you }) => !preferences.hinted && !staged && (round <= 1 || !seats[you].last_bet);

/** @type {(view: View) => Moment | null} */
function momentOf({ legal, seats, you }) {
  if (legal.includes("hit")) return "play";
  if (!legal.includes("bet")) return null;
  return seats[you].last_bet ? "count" : "bet";
}
