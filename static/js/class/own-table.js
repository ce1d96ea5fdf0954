/** A student's own table in Duplicate, and how they did. */

import { CHOICE_NAMES } from "../actions.js";
import { rankOf } from "../card-face.js";
import { watcher } from "../changes.js";
import { element, find, setText } from "../dom.js";
import { _, ngettext } from "../language.js";
import { CHIP, decimal, signedChips } from "../numbers.js";
import { pressGuard, QUICK_KEY_MS } from "../once.js";
import { controlsFor, shortcutOf } from "../shortcuts.js";
import { onAction, showButtons } from "../table/buttons.js";
import { isSettled } from "./stage.js";

/** @import { Mistake, OwnTable, Room, Send } from "./types.js" */

const [controls, notice] = [find(".own-controls"), find(".notice")];

/** @type {OwnTable | null} */
let shown = null;
let acting = false;
let online = false;
/** Why the move at this turn was not played. It stays until one is. */
let refused = { turn: -1, reason: "" };
const momentChanged = watcher();

const showControls = () => shown && showButtons(shown.view, online && !acting && isSettled());
const once = pressGuard((busy) => {
  acting = busy;
  showControls();
}, QUICK_KEY_MS);

/** @param {boolean} now */
export function showOwnLink(now) {
  online = now;
  showControls();
}

function showNotice() {
  if (shown && !shown.view.legal.length) setText(notice, _("That was your last round. Watch the screen."));
  else setText(notice, refused.turn === shown?.turn ? refused.reason : "");
}

/** @param {Send} send */
export function setUpOwnTable(send) {
  onAction((move) => {
    if (!shown || acting || !isSettled()) return;
    if (!shown.view.legal.includes(move)) return setText(notice, shown.view.why_not[move] ?? notice.textContent ?? "");
    const { turn } = shown;
    once(async () => {
      const reply = await send({ action: "move", turn, move });
      if (reply.type !== "refused") return;
      refused = { turn, reason: reply.message };
      showNotice();
    });
  });
  document.addEventListener("keydown", (event) => {
    if (controls.hidden || event.repeat) return;
    controlsFor(shortcutOf(event)).find((button) => button.dataset.action)?.click();
  });
}

/**
 * @param {Room} room
 * @param {OwnTable | null} table
 */
export function showOwnTable({ board, switches }, table) {
  shown = board?.open ? table : null;
  controls.hidden = !shown;
  controls.inert = switches.paused;
  if (!shown) refused = { turn: -1, reason: "" };
  showNotice();
  showControls();
  const isNewMoment = momentChanged([Boolean(table), board?.open, switches.paused]);
  if (!board || !table) return;
  const done = Math.min(Math.max(table.view.round, 1), board.rounds);
  setText(find(".progress"), board.open ? _("Round %(done)s of %(all)s", { done, all: board.rounds }) : "");
  if (!board.open) showOutcome(table, board.rounds);
  if (isNewMoment) find(board.open ? "[data-action=bet]" : ".own-outcome").focus({ preventScroll: true });
}

/**
 * @param {OwnTable} table
 * @param {number} all the game's rounds
 */
function showOutcome({ standing, mistakes }, all) {
  const done = standing?.rounds ?? all;
  const unfinished = _("Rounds finished: %(done)s of %(all)s. Those who finished more rank higher.", { done, all });
  setText(find(".own-rounds"), done < all ? unfinished : "");
  setText(find(".own-rank"), standing ? _("Rank %(rank)s by decisions", { rank: standing.rank }) : _("You did not play this game."));
  const luck = standing && _("Rank %(rank)s by chips, with %(net)s.", { rank: standing.chips_rank, net: signedChips(standing.net) });
  const tally = mistakes.length ? ngettext("%(count)s mistake:", "%(count)s mistakes:", mistakes.length) : _("You made no mistakes.");
  setText(find(".own-chips"), luck ? `${luck} ${tally}` : "");
  find(".own-mistakes").replaceChildren(...mistakes.map((mistake) => element("li", mistakeText(mistake))));
}

/** @param {Mistake} mistake */
function mistakeText({ cards, up, chosen, advised, cost }) {
  return _("%(hand)s against %(up)s: %(advised)s was better than %(chosen)s, by %(cost)s chips.", {
    hand: cards.map(rankOf).join(","),
    up: rankOf(up),
    advised: CHOICE_NAMES[advised],
    chosen: CHOICE_NAMES[chosen],
    cost: decimal(cost / CHIP, 2),
  });
}
