/** The table's page. It holds no rule: it draws what the server sends, and sends what the player presses. */

import { Connection } from "../connection.js";
import { find, findAll } from "../dom.js";
import { playSteps, showView } from "../felt/director.js";
import { describeChange, say } from "../felt/narration.js";
import { nameSeats } from "../felt/others.js";
import { showVerdict } from "../lesson.js";
import { pressesOnce, pressGuard, QUICK_KEY_MS } from "../once.js";
import { readBet, showBet } from "./bet.js";
import { onAction, showButtons } from "./buttons.js";
import { forget, hear, onCoachChoice, showCoach, showCoachChoices } from "./coach.js";
import { companyNews, namesOf, onCompany, showCompany } from "./company.js";
import { isChecking, onCountAnswer, showCountCheck } from "./count-check.js";
import { keepFocus } from "./focus.js";
import { onApply, showRules } from "./house-rules.js";
import { listenForKeys } from "./keys.js";
import { isFresh, notify, prompt, showLink } from "./messages.js";
import { openCoach, setUpPanel } from "./panel.js";
import { onPractice, showPractice } from "./practice.js";

/** @import { Action, Message, Reply, Settings, State } from "./types.js" */

const hideCount = find(".hide-count");

/** @type {State | null} */
let shown = null;
/** @type {(State & {heardAt: number})[]} */
const waiting = [];
let online = false;
let acting = false;

const tableId = find(".room").dataset.table;
const paths = { socket: `/api/v1/tables/${tableId}/socket`, page: `/table/${tableId}` };
/** @type {Connection<Message, Reply>} */
const connection = new Connection(paths, receive, (link) => {
  online = link === "online";
  showLink(link);
  showControls();
});

const isReady = () => online && !acting && !waiting.length;
const once = pressGuard((busy) => {
  acting = busy;
  showControls();
}, QUICK_KEY_MS);

/** @param {Message} message */
function receive(message) {
  if (message.type === "state") {
    const { settings } = waiting.at(-1) ?? shown ?? message;
    if (JSON.stringify(settings) !== JSON.stringify(message.settings)) forget();
    if (waiting.push({ ...message, heardAt: performance.now() }) === 1) showWaiting();
  } else if (message.type === "odds" || message.type === "outlook" || message.type === "coach_failed") {
    hear(message);
    if (shown && !waiting.length) showCoach(shown);
  }
}

async function showWaiting() {
  for (; waiting.length; waiting.shift()) {
    const state = waiting[0];
    const moved = state.seq !== shown?.seq;
    nameSeats(namesOf(state.company));
    showControls();
    try {
      if (shown && state.seq === shown.seq + 1 && waiting.length < 3) {
        notify("");
        for (const verdict of findAll(".coach-line .verdict")) showVerdict(verdict, null);
        keepFocus();
        await playSteps(shown.view, state.steps);
      }
    } catch (error) {
      // The view is the truth, and is drawn whatever became of the steps.
      reportError(error);
    }
    say(describeChange(shown?.view, state.view));
    const news = companyNews(shown, state);
    const hostChanged = state.company?.host !== shown?.company?.host;
    shown = state;
    showView(state.view);
    showRules(state.view.rules);
    hideCount.setAttribute("aria-checked", String(state.settings.hide_count));
    showCoachChoices(state.settings);
    showPractice(state);
    showCompany(state, state.heardAt);
    showCoach(state);
    if (news) notify(news, "question");
    else if (moved || hostChanged) notify(prompt(state.view), isFresh(state.view) ? "welcome" : "plain");
    showCountCheck(state);
  }
  showControls();
}

function showControls() {
  const view = shown?.view ?? null;
  if (view) showButtons(view, isReady());
  showBet(view, online && !waiting.some((state) => state.steps.length) && Boolean(view?.legal.includes("bet")));
  keepFocus();
}

/** @param {Action} action */
function act(action) {
  if (!shown || !isReady() || isChecking()) return;
  const whyNot = shown.view.why_not[action];
  if (whyNot) return notify(whyNot, "problem");
  const amount = action === "bet" ? readBet() : undefined;
  if (amount === null) return;
  const request = { seq: shown.seq, action, amount };
  // Whoever plays on at home has chosen, and the cards need the room.
  document.querySelector(".way-back")?.remove();
  once(async () => {
    const reply = await connection.send(request);
    if (reply.type === "refused") notify(reply.message, "problem");
  });
}

/** @param {object} request */
const send = (request) => connection.send({ seq: (waiting.at(-1) ?? shown)?.seq ?? 0, ...request });

/** @param {Partial<Settings>} settings */
async function changeSettings(settings) {
  const reply = await send({ action: "set_settings", settings });
  if (reply.type === "refused") notify(reply.message, "problem");
}

onAction(act);
onApply((rules) => send({ action: "set_rules", rules }));
pressesOnce(hideCount, () => changeSettings({ hide_count: !shown?.settings.hide_count }));
onCoachChoice(changeSettings);
onPractice(send);
onCompany(send);
onCountAnswer((answer) => send({ action: "check_count", answer }));
pressesOnce(find(".coach-line .why"), openCoach);
// From the home page, History opens whichever table was played last.
if (location.pathname === paths.page) find("#pages [href='/history']").setAttribute("href", `/history/${tableId}`);
listenForKeys();
setUpPanel();
showControls();
