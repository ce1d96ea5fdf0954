/** The Practice tab: bots, the counting system, and what the coach grades against. */

import { find, findAll, setText } from "../../lib/dom.js";
import { _, pgettext } from "../../lib/language.js";
import { CHIP, countText } from "../../lib/numbers.js";
import { takePress } from "../../lib/once.js";
import { doubtInRamp, readChips } from "../../lib/typed-numbers.js";

/** @import { Outlook, Reply, State } from "webapp/live/messages.py" */
/** @typedef {ReturnType<typeof setUpPractice>} Practice */

/** What the narrowest screen surely fits on a line. */
const RAMP_COLUMNS = 26;

/**
 * @param {HTMLElement} page
 * @param {(request: object) => Promise<Reply>} send
 */
export function setUpPractice(page, send) {
  const form = /** @type {HTMLFormElement} */ (find(".practice-form", page));
  const message = find(".form-message", form);
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, form));

  /** @type {State | null} */
  let shown = null;
  /** Switching the grading off and on again brings it back. */
  let lastRamp = field("ramp").defaultValue;

  /** @param {State} state */
  function show(state) {
    shown = state;
    const { settings, view } = state;
    field("bots").value = String(view.seats.filter((seat) => seat.bot).length);
    field("system").value = settings.system;
    field("standard").value = JSON.stringify(settings.standard);
    field("hide_count").checked = settings.hide_count;
    field("count_checks").checked = settings.count_checks;
    field("graded_bets").checked = Boolean(settings.ramp);
    find(".ramp-fields", page).hidden = !settings.ramp;
    lastRamp = settings.ramp || lastRamp;
    if (!settings.ramp) field("ramp").removeAttribute("aria-invalid");
    // The spaces let a long ramp wrap between its steps.
    fillUnlessEdited(field("ramp"), lastRamp.replaceAll(",", ", "));
    field("ramp").setAttribute("rows", String(Math.ceil(field("ramp").value.length / RAMP_COLUMNS)));
    fillUnlessEdited(field("unit"), String(settings.unit / CHIP));
    for (const tags of findAll(".system-tags", page)) tags.hidden = tags.dataset.system !== settings.system;

    const system = find("option:checked", field("system"));
    const [unbalanced, start] = [system.dataset.balanced === "false", countText(state.count_start ?? 0)];
    find(".count", page).classList.toggle("unbalanced", unbalanced);
    find(".count-start", page).hidden = !unbalanced;
    setText(find(".count-start b", page), start);
    for (const note of findAll(".unbalanced-note", page)) {
      setText(note, _("It is unbalanced: it starts this shoe at %(start)s, and is never divided by the decks left.", { start }));
    }
    setText(find(".count .running span", page), settings.system === "hi-lo" ? pgettext("running count", "Running") : (system.textContent ?? ""));
  }

  /** @param {Outlook | null} outlook */
  function showNotes(outlook) {
    const score = outlook && { kept: outlook.ramp_bets - outlook.ramp_misses, bets: outlook.ramp_bets };
    setText(find(".ramp-score", page), score?.bets ? _("Bets that kept to the ramp: %(kept)s of %(bets)s.", score) : "");
  }

  /** @param {HTMLInputElement} changed */
  function requestFor({ name, value, checked, type }) {
    if (name === "bots") return { action: "set_bots", bots: Number(value) };
    /** @type {Record<string, () => object>} */
    const special = {
      graded_bets: () => ({ ramp: checked ? lastRamp : "" }),
      standard: () => ({ standard: JSON.parse(value) }),
      unit: () => ({ unit: readChips(value).value }),
    };
    return { action: "set_settings", settings: special[name]?.() ?? { [name]: type === "checkbox" ? checked : value } };
  }

  // Enter ends the ramp, as it does in a field of one line.
  field("ramp").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field("ramp").blur();
    field("ramp").focus();
  });

  form.addEventListener("change", async ({ target }) => {
    const changed = /** @type {HTMLInputElement} */ (target);
    if (changed.name === "spots") return;
    if (changed.type === "checkbox") takePress();
    changed.removeAttribute("aria-invalid");
    let problem = problemIn(changed);
    if (!problem) {
      const reply = await send(requestFor(changed));
      problem = reply.type === "refused" ? reply.message : "";
    }
    message.textContent = problem;
    // What was typed stays to be corrected. Any other control goes back to what holds.
    if (problem && changed.type.startsWith("text")) changed.setAttribute("aria-invalid", "true");
    if (problem && shown) show(shown);
    if (problem) message.scrollIntoView({ block: "nearest" });
  });

  return { show, showNotes };
}

/** @type {(input: HTMLInputElement, text: string) => void} */
function fillUnlessEdited(input, text) {
  if (input !== document.activeElement && !input.hasAttribute("aria-invalid")) input.value = text;
}

/** @param {HTMLInputElement} changed */
function problemIn({ name, value: typed }) {
  if (name !== "unit") return name === "ramp" ? doubtInRamp(typed) : "";
  const { value, doubt } = readChips(typed);
  return value ? "" : doubt || _("A unit is a whole number of chips, such as 10.");
}
