/** Holds the coach's messages until the felt has caught up with them, and drops those that it has passed. */

import { betVerdictText, handText, showAdvice, showBetVerdict, showVerdict, verdictText } from "../../components/advice.js";
import { find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { showOutlook } from "./outlook.js";

/** @import { CoachFailed, Explanations, Outlook, State } from "webapp/live/messages.py" */
/** @import { Settings } from "webapp/live/settings.py" */
/** @import { Felt } from "../../components/felt/felt.js" */
/** @import { Practice } from "./practice.js" */

/**
 * @param {HTMLElement} page
 * @param {Felt} felt
 * @param {Practice} practice
 * @param {(settings: Partial<Settings>) => void} change
 */
export function setUpCoach(page, felt, practice, change) {
  /** @type {{odds?: Explanations, outlook?: Outlook, coach_failed?: CoachFailed}} */
  let heard = {};
  /** @type {Outlook | null} */
  let lastOutlook = null;
  let spoken = "";

  /** @param {Explanations | Outlook | CoachFailed} message */
  function hear(message) {
    heard = { ...heard, coach_failed: undefined, [message.type]: message };
  }

  /** What was said under other settings no longer holds, and might give away a hidden count. */
  function forget() {
    heard = {};
    lastOutlook = null;
  }

  /** @param {Settings} settings */
  function showChoices({ coach }) {
    /** @type {HTMLInputElement} */ (find(`.segments [value=${coach}]`, page)).checked = true;
    page.dataset.coach = coach;
  }

  /** @param {State} state what the felt shows */
  function show({ seq, view, settings }) {
    const on = settings.coach !== "off";
    const explanations = on && heard.odds?.seq === seq ? heard.odds : null;
    const { advice = null, review = null, bet = null } = explanations ?? {};
    const fresh = review?.round === view.round && view.dealer.cards.length ? review : null;
    if (heard.outlook?.seq === seq) lastOutlook = heard.outlook;

    showAdvice(find(".explanation", page), advice ?? review, Boolean(advice ?? fresh));
    showVerdict(find(".earlier", page), advice && fresh, fresh ? `${handText(fresh)}: ` : "");
    showVerdict(find(".coach-line .verdict", page), advice ?? fresh);
    const { waiting = "", playOn = "" } = explanations?.waiting ? find("#coach .coach-status", page).dataset : {};
    if (waiting && !(advice ?? fresh)) {
      setText(find(".coach-line .verdict", page), waiting);
      find(".coach-line .verdict", page).dataset.verdict = "advice";
    }
    // A bet's grade stays on the felt only until there is a play to grade.
    const freshBet = bet && (bet.chosen === null || (!fresh && view.dealer.cards.length)) ? bet : null;
    showBetVerdict(find(".coach-line .bet-verdict", page), freshBet);
    showBetVerdict(find(".bet-explanation .verdict", page), bet);
    setText(find(".bet-explanation span", page), bet?.reason ?? "");
    const verdicts = [freshBet && betVerdictText(freshBet), ...[fresh, advice].map((explanation) => explanation && verdictText(explanation))];
    speak([...verdicts, view.dealer.cards.length && waiting].filter(Boolean).join(" "), seq);
    practice.showNotes(on ? lastOutlook : null);
    showOutlook(on ? lastOutlook : null, view.shoe, settings.hide_count);

    const betweenRounds = view.phase === "betting";
    find(".edge", page).classList.toggle("past", !betweenRounds || lastOutlook?.seq !== seq);
    setText(find(".edge span", page), betweenRounds ? _("Your edge") : _("Edge at deal"));
    const trouble = heard.coach_failed?.seq === seq ? _("The odds could not be worked out. Play goes on.") : "";
    const working = on ? trouble || _("Working out the odds…") : _("The coach is off.");
    const hidden = explanations?.standard === "blind" ? _("While the count is hidden, the coach uses a full shoe.") : "";
    const basis = explanations?.index_list ? `${find("#coach .coach-status", page).dataset.indexPlays} · ${explanations.index_list}` : hidden;
    const invitation = waiting ? `${waiting} ${playOn}` : advice || review ? basis : invite(settings);
    setText(find("#coach .coach-status", page), explanations ? invitation : working);
    setText(find("#edge .coach-status", page), on && lastOutlook ? hidden : working);
  }

  /**
   * @param {string} line
   * @param {number} seq
   */
  function speak(line, seq) {
    if (!line || spoken === `${seq} ${line}`) return;
    spoken = `${seq} ${line}`;
    felt.say(line);
  }

  for (const choice of /** @type {HTMLInputElement[]} */ (findAll(".segments input", page))) {
    choice.addEventListener("change", () => change({ [choice.name]: choice.value }));
  }

  return { hear, forget, show, showChoices };
}

/** @param {Settings} settings */
function invite(settings) {
  return settings.coach === "before"
    ? _("Deal, and the coach will show what each play is worth.")
    : _("Play a hand. After each decision, the coach shows what it was worth and why.");
}
