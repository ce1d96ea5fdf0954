/** At a shared table: who is here, whom it waits for, and how long they have. */

import { askFirst } from "../../components/confirm.js";
import { notify } from "../../components/controls/notice.js";
import { setUpCopying } from "../../lib/clipboard.js";
import { clone, find, findAll, setText } from "../../lib/dom.js";
import { _, listed } from "../../lib/language.js";
import { chips } from "../../lib/numbers.js";
import { pressesOnce } from "../../lib/once.js";

/** @import { Reply, State } from "webapp/live/messages.py" */
/** @import { Felt } from "../../components/felt/felt.js" */

const WARNING_SECONDS = 10;
const TIMED_OUT = {
  bet: _("Time ran out, so you sat out."),
  insurance: _("Time ran out, so you declined insurance."),
  play: _("Time ran out, so you stood."),
  seat: _("Your seat was freed while you were away."),
};

/**
 * @param {HTMLElement} page
 * @param {Felt} felt
 * @param {(request: object) => Promise<Reply>} send
 */
export function setUpFriends(page, felt, send) {
  const timer = /** @type {HTMLSelectElement} */ (find("[name=seconds]", page));

  let ticking = 0;

  /** While cards move, whoever was awaited is awaited no longer. */
  function clearTurn() {
    clearInterval(ticking);
    for (const part of findAll(".turn-line > *", page)) setText(part, "");
  }

  /**
   * @param {State} state
   * @param {number} heardAt by `performance.now()`, since the cards may have taken a while to move
   */
  function showFriends({ company, view }, heardAt) {
    clearInterval(ticking);
    find(".alone", page).hidden = Boolean(company);
    find(".together", page).hidden = !company;
    page.classList.toggle("shared", Boolean(company));
    if (!company) return;
    // Isolated, so that a name in a right-to-left script does not reorder the sentence around it.
    const names = company.labels.map((name, seat) => `\u2068${name ?? _("Seat %(number)s", { number: seat + 1 })}\u2069`);
    const rows = view.seats.flatMap((seat, index) => {
      const row = clone("player");
      find("bdi", row).textContent = names[index];
      find("span", row).textContent = company.offline.includes(index) ? _("offline") : index === company.host ? _("host") : "";
      find("b", row).textContent = chips(seat.chips);
      return seat.away ? [] : row;
    });
    find(".players", page).replaceChildren(...rows);
    timer.value = String(company.turn_seconds);
    timer.disabled = company.host !== view.you;
    find(".hosts-only", page).hidden = !timer.disabled;
    showSeat(view.seats[view.you].away);

    const yours = company.awaited.includes(view.you);
    const who = listed(company.awaited.map((seat) => names[seat]));
    const waiting = company.awaited.every((seat) => company.offline.includes(seat))
      ? _("Offline: %(names)s. Play goes on soon.", { names: who })
      : _("Waiting for %(names)s.", { names: who });
    const line = yours ? (view.phase === "betting" ? _("Bet to be dealt in.") : _("Your turn.")) : who && waiting;
    const alone = view.seats.filter((seat) => !seat.away).length === 1 && !view.round;
    const out = view.seats.flatMap((seat, index) => (seat.sitting_out && !seat.away && index !== view.you ? names[index] : []));
    const lines = [
      view.seats[view.you].sitting_out && _("You sit this round out."),
      line,
      out.length && _("Sitting out: %(names)s.", { names: listed(out) }),
    ];
    setText(find(".turn-line span", page), lines.filter(Boolean).join(" ") || (alone ? _("Send your friends the link in the Options tab.") : ""));
    find(".turn-line", page).classList.toggle("yours", yours);

    const tick = () => {
      const left = Math.max(0, Math.ceil((company.seconds_left ?? 0) - (performance.now() - heardAt) / 1000));
      const text = company.seconds_left === null ? "" : _("%(seconds)s s", { seconds: Math.min(left, company.turn_seconds || left) });
      if (yours && left === WARNING_SECONDS && find(".turn-line b", page).textContent !== text) felt.say(_("Ten seconds left."));
      setText(find(".turn-line b", page), text);
    };
    tick();
    if (company.seconds_left !== null) ticking = setInterval(tick, 250);
  }

  /**
   * Each of the two buttons goes once it has been pressed, so it hands on the focus.
   * @param {boolean} away
   */
  function showSeat(away) {
    if (document.activeElement === find(away ? ".leave" : ".return", page)) {
      queueMicrotask(() => find(away ? ".return" : "[data-action=bet]", page).focus());
    }
    find(".leave", page).hidden = away;
  }

  const ask = async (/** @type {object} */ request) => {
    const reply = await send(request);
    if (reply.type === "refused") notify(reply.message, "problem");
  };
  timer.addEventListener("change", () => ask({ action: "set_timer", seconds: Number(timer.value) }));
  pressesOnce(find(".leave", page), async () => {
    const detail = _("Your chips wait for you, but you can come back only while a seat is free.");
    if (await askFirst({ question: _("Give up your seat?"), detail, yes: _("Give it up"), no: _("Stay") })) ask({ action: "leave" });
  });
  pressesOnce(find(".return", page), () => ask({ action: "return" }));
  const link = /** @type {HTMLInputElement} */ (find(".invitation input", page));
  const network = /** @type {HTMLSelectElement} */ (find(".networks select", page));
  network.addEventListener("change", () => (link.value = network.value + new URL(link.value).pathname));
  setUpCopying(link, find(".copy", page), find(".sharing span", page));

  return { show: showFriends, clearTurn };
}

/**
 * What has happened to the player without their doing, if anything.
 * @param {State | null} before
 * @param {State} state
 */
export function friendsNews(before, { company, view }) {
  if (company?.timed_out) return TIMED_OUT[company.timed_out];
  return before && company?.host === view.you && before.company?.host !== view.you ? _("You are the host now.") : "";
}
