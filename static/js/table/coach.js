/** Holds the coach's messages until the felt has caught up with them, and drops those that it has passed. */

import { find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { betVerdictText, handText, showBetVerdict, showLesson, showVerdict, verdictText } from "../lesson.js";
import { say } from "../felt/narration.js";
import { showOutlook } from "./outlook.js";
import { showPracticeNotes } from "./practice.js";

/** @import { CoachFailed, Lessons, Outlook, Settings, State } from "./types.js" */

/** @type {{odds?: Lessons, outlook?: Outlook, coach_failed?: CoachFailed}} */
let heard = {};
/** @type {Outlook | null} */
let lastOutlook = null;
let spoken = "";

/** @param {Lessons | Outlook | CoachFailed} message */
export function hear(message) {
  heard = { ...heard, coach_failed: undefined, [message.type]: message };
}

/** What was said under other settings no longer holds, and might give away a hidden count. */
export function forget() {
  heard = {};
  lastOutlook = null;
}

/** @param {(settings: Partial<Settings>) => void} change */
export function onCoachChoice(change) {
  for (const choice of /** @type {HTMLInputElement[]} */ (findAll(".segments input"))) {
    choice.addEventListener("change", () => change({ [choice.name]: choice.value }));
  }
}

/** @param {Settings} settings */
export function showCoachChoices({ coach }) {
  /** @type {HTMLInputElement} */ (find(`.segments [value=${coach}]`)).checked = true;
  find(".room").dataset.coach = coach;
}

/** @param {State} state what the felt shows */
export function showCoach({ seq, view, settings }) {
  const on = settings.coach !== "off";
  const lessons = on && heard.odds?.seq === seq ? heard.odds : null;
  const { advice = null, review = null, bet = null } = lessons ?? {};
  const fresh = review?.round === view.round && view.dealer.cards.length ? review : null;
  if (heard.outlook?.seq === seq) lastOutlook = heard.outlook;

  showLesson(advice ?? review, Boolean(advice ?? fresh));
  showVerdict(find(".earlier"), advice && fresh, fresh ? `${handText(fresh)}: ` : "");
  showVerdict(find(".coach-line .verdict"), advice ?? fresh);
  // A bet's grade stays on the felt only until there is a play to grade.
  const freshBet = bet && (bet.chosen === null || (!fresh && view.dealer.cards.length)) ? bet : null;
  showBetVerdict(find(".coach-line .bet-verdict"), freshBet);
  showBetVerdict(find(".bet-lesson .verdict"), bet);
  setText(find(".bet-lesson span"), bet?.reason ?? "");
  const verdicts = [freshBet && betVerdictText(freshBet), ...[fresh, advice].map((lesson) => lesson && verdictText(lesson))];
  speak(verdicts.filter(Boolean).join(" "), seq);
  showPracticeNotes(lessons, on ? lastOutlook : null);
  showOutlook(on ? lastOutlook : null, view.shoe, settings.hide_count);

  const betweenRounds = view.phase === "betting";
  find(".edge").classList.toggle("past", !betweenRounds || lastOutlook?.seq !== seq);
  setText(find(".edge span"), betweenRounds ? _("Your edge") : _("Edge at deal"));
  const trouble = heard.coach_failed?.seq === seq ? _("The odds could not be worked out. Play goes on.") : "";
  const working = on ? trouble || _("Working out the odds…") : _("The coach is off.");
  const hidden = lessons?.standard === "blind" ? _("While the count is hidden, the coach uses a full shoe.") : "";
  const invitation = advice || review ? hidden : invite(settings);
  setText(find("#coach .coach-status"), lessons ? invitation : working);
  setText(find("#edge .coach-status"), on && lastOutlook ? hidden : working);
}

/** @param {Settings} settings */
function invite(settings) {
  return settings.coach === "before"
    ? _("Deal, and the coach will show what each play is worth.")
    : _("Play a hand. After each decision, the coach shows what it was worth and why.");
}

/**
 * @param {string} line
 * @param {number} seq
 */
function speak(line, seq) {
  if (!line || spoken === `${seq} ${line}`) return;
  spoken = `${seq} ${line}`;
  say(line);
}
