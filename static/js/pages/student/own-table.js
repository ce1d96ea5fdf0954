/** A student's own table in Duplicate, and how they did. */

import { setUpActionButtons } from "../../components/action-buttons.js";
import { mistakeText } from "../../components/room/mistakes.js";
import { watcher } from "../../lib/changes.js";
import { element, find, setText } from "../../lib/dom.js";
import { onButtonKeys } from "../../lib/keys.js";
import { _, ngettext } from "../../lib/language.js";
import { signedChips } from "../../lib/numbers.js";
import { pressGuard, QUICK_KEY_MS } from "../../lib/once.js";

/** @import { OwnTable, RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Send } from "../../components/room/connection.js" */
/** @import { RoomStage } from "../../components/room/stage.js" */

/**
 * @param {HTMLElement} main
 * @param {RoomStage} stage
 * @param {Send} send
 */
export function setUpOwnTable(main, stage, send) {
  const [controls, notice] = [find(".own-controls", main), find(".notice", main)];

  /** @type {OwnTable | null} */
  let shown = null;
  let acting = false;
  let online = false;
  /** Why the move at this turn was not played. It stays until one is. */
  let refused = { turn: -1, reason: "" };
  const momentChanged = watcher();

  const showControls = () => shown && showButtons(shown.view, online && !acting && stage.isSettled());
  const once = pressGuard((busy) => {
    acting = busy;
    showControls();
  }, QUICK_KEY_MS);

  /** @param {boolean} now */
  function showLink(now) {
    online = now;
    showControls();
  }

  function showNotice() {
    if (shown && !shown.view.legal.length) setText(notice, _("That was your last round. Watch the screen."));
    else setText(notice, refused.turn === shown?.turn ? refused.reason : "");
  }

  /**
   * @param {RoomView} room
   * @param {OwnTable | null} table
   */
  function show({ board, switches }, table) {
    shown = board?.open ? table : null;
    controls.hidden = !shown;
    controls.inert = switches.paused;
    if (!shown) refused = { turn: -1, reason: "" };
    showNotice();
    showControls();
    const isNewMoment = momentChanged([Boolean(table), board?.open, switches.paused]);
    if (!board || !table) return;
    const done = Math.min(Math.max(table.view.round, 1), board.rounds);
    setText(find(".progress", main), board.open ? _("Round %(done)s of %(all)s", { done, all: board.rounds }) : "");
    if (!board.open) showOutcome(table, board.rounds);
    if (isNewMoment) find(board.open ? "[data-action=bet]" : ".own-outcome", main).focus({ preventScroll: true });
  }

  /**
   * @param {OwnTable} table
   * @param {number} all the game's rounds
   */
  function showOutcome({ standing, mistakes }, all) {
    const done = standing?.rounds ?? all;
    const unfinished = _("Rounds finished: %(done)s of %(all)s. Those who finished more rank higher.", { done, all });
    setText(find(".own-rounds", main), done < all ? unfinished : "");
    setText(find(".own-rank", main), standing?.rank ? _("Rank %(rank)s by decisions", { rank: standing.rank }) : _("You did not play this game."));
    const luck = standing?.chips_rank && _("Rank %(rank)s by chips, with %(net)s.", { rank: standing.chips_rank, net: signedChips(standing.net) });
    const tally = mistakes.length ? ngettext("%(count)s mistake:", "%(count)s mistakes:", mistakes.length) : _("You made no mistakes.");
    setText(find(".own-chips", main), luck ? `${luck} ${tally}` : "");
    find(".own-mistakes", main).replaceChildren(...mistakes.map((mistake) => element("li", mistakeText(mistake))));
  }

  const showButtons = setUpActionButtons(controls, (move) => {
    if (!shown || acting || !stage.isSettled()) return;
    if (!shown.view.legal.includes(move)) return setText(notice, shown.view.why_not[move] ?? notice.textContent ?? "");
    const { turn } = shown;
    once(async () => {
      const reply = await send({ action: "move", turn, move });
      if (reply.type !== "refused") return;
      refused = { turn, reason: reply.message };
      showNotice();
    });
  });
  onButtonKeys(controls, { evenHidden: true, onlyIf: () => !controls.hidden });

  return { show, showLink };
}
