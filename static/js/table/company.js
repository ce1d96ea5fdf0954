/** At a shared table: who is here, whom it waits for, and how long they have. */

import { askFirst } from "../confirm.js";
import { clone, find, setText } from "../dom.js";
import { say } from "../felt/narration.js";
import { _, listed } from "../language.js";
import { chips } from "../numbers.js";
import { pressesOnce } from "../once.js";
import { notify } from "./messages.js";
import { offerNetworks } from "./networks.js";

/** @import { Company, Reply, State } from "./types.js" */

const WARNING_SECONDS = 10;
const TIMED_OUT = {
  bet: _("Time ran out, so you sat out."),
  insurance: _("Time ran out, so you declined insurance."),
  play: _("Time ran out, so you stood."),
  seat: _("Your seat was freed while you were away."),
};
const timer = /** @type {HTMLSelectElement} */ (find("[name=seconds]"));

let ticking = 0;

/** @type {(name: string | null) => string | undefined} the same for names that a reader would take for one, as in engine/names.py */
const likeness = (name) =>
  name?.replace(/\p{Default_Ignorable_Code_Point}/gu, "").normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/**
 * Two friends with one name are told apart by number.
 * @param {Company | undefined} company
 */
export function namesOf(company) {
  return (company?.names ?? []).map((name, seat, names) => {
    const nth = names.slice(0, seat + 1).filter((other) => likeness(other) === likeness(name)).length;
    return name && nth > 1 ? `${name} (${nth})` : name;
  });
}

/**
 * What has happened to the player without their doing, if anything.
 * @param {State | null} before
 * @param {State} state
 */
export function companyNews(before, { company, view }) {
  if (company?.timed_out) return TIMED_OUT[company.timed_out];
  return before && company?.host === view.you && before.company?.host !== view.you ? _("You are the host now.") : "";
}

/**
 * @param {State} state
 * @param {number} heardAt by `performance.now()`, since the cards may have taken a while to move
 */
export function showCompany({ company, view }, heardAt) {
  clearInterval(ticking);
  find(".alone").hidden = Boolean(company);
  find(".company").hidden = !company;
  find(".room").classList.toggle("shared", Boolean(company));
  if (!company) return;
  // Isolated, so that a name in a right-to-left script does not reorder the sentence around it.
  const names = namesOf(company).map((name, seat) => `\u2068${name ?? _("Seat %(number)s", { number: seat + 1 })}\u2069`);
  const rows = view.seats.flatMap((seat, index) => {
    const row = clone("player");
    find("bdi", row).textContent = names[index];
    find("span", row).textContent = company.offline.includes(index) ? _("offline") : index === company.host ? _("host") : "";
    find("b", row).textContent = chips(seat.chips);
    return seat.away ? [] : row;
  });
  find(".players").replaceChildren(...rows);
  timer.value = String(company.turn_seconds);
  timer.disabled = company.host !== view.you;
  find(".hosts-only").hidden = !timer.disabled;
  showSeat(view.seats[view.you].away);

  const yours = company.awaited.includes(view.you);
  const who = listed(company.awaited.map((seat) => names[seat]));
  const waiting = company.awaited.every((seat) => company.offline.includes(seat))
    ? _("Offline: %(names)s. Play goes on soon.", { names: who })
    : _("Waiting for %(names)s.", { names: who });
  const line = yours ? (view.phase === "betting" ? _("Bet to be dealt in.") : _("Your turn.")) : who && waiting;
  const alone = view.seats.filter((seat) => !seat.away).length === 1 && !view.round;
  setText(find(".turn-line span"), line || (alone ? _("Send your friends the link in the Options tab.") : ""));
  find(".turn-line").classList.toggle("yours", yours);

  const tick = () => {
    const left = Math.max(0, Math.ceil((company.seconds_left ?? 0) - (performance.now() - heardAt) / 1000));
    const text = company.seconds_left === null ? "" : _("%(seconds)s s", { seconds: left });
    if (yours && left === WARNING_SECONDS && find(".turn-line b").textContent !== text) say(_("Ten seconds left."));
    setText(find(".turn-line b"), text);
  };
  tick();
  if (company.seconds_left !== null) ticking = setInterval(tick, 250);
}

/**
 * Each of the two buttons goes once it has been pressed, so it hands on the focus.
 * @param {boolean} away
 */
function showSeat(away) {
  if (document.activeElement === find(away ? ".leave" : ".return")) {
    queueMicrotask(() => find(away ? ".return" : "[data-action=bet]").focus());
  }
  find(".leave").hidden = away;
}

/** @param {(request: object) => Promise<Reply>} send */
export function onCompany(send) {
  const ask = async (/** @type {object} */ request) => {
    const reply = await send(request);
    if (reply.type === "refused") notify(reply.message, "problem");
  };
  timer.addEventListener("change", () => ask({ action: "set_timer", seconds: Number(timer.value) }));
  pressesOnce(find(".leave"), async () => {
    const detail = _("Your chips wait for you, but you can come back only while a seat is free.");
    if (await askFirst({ question: _("Give up your seat?"), detail, yes: _("Give it up"), no: _("Stay") })) ask({ action: "leave" });
  });
  pressesOnce(find(".return"), () => ask({ action: "return" }));
  const link = /** @type {HTMLInputElement} */ (find(".invitation input"));
  offerNetworks(link);
  // Phones on plain HTTP have no clipboard, so the link is selected, ready to be copied.
  link.addEventListener("focus", () => link.select());
  find(".copy").addEventListener("click", () => {
    link.select();
    // The old command is the only one that works on plain HTTP.
    const copied = document.execCommand("copy");
    if (copied) find(".copy").focus();
    setText(find(".sharing span"), copied ? _("The link is copied.") : _("Copy the selected link."));
  });
}
