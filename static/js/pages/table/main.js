/** The table's page. It holds no rule: it draws what the server sends, and sends what the player presses. */

import { setUpActionButtons, setUpResting } from "../../components/action-buttons.js";
import { showVerdict } from "../../components/advice.js";
import { setUpBet } from "../../components/controls/bet.js";
import { watchFocus } from "../../components/controls/focus.js";
import { listenForKeys } from "../../components/controls/keys.js";
import { isFresh, notify, prompt, showLink } from "../../components/controls/notice.js";
import { Felt } from "../../components/felt/felt.js";
import { describeChange } from "../../components/felt/narration.js";
import { Connection } from "../../lib/connection.js";
import { find, findAll } from "../../lib/dom.js";
import { pressesOnce, pressGuard, QUICK_KEY_MS } from "../../lib/once.js";
import { setUpChallengeLink } from "./challenge-link.js";
import { setUpCoach } from "./coach.js";
import { setUpCountCheck } from "./count-check.js";
import { friendsNews, setUpFriends } from "./friends.js";
import { setUpHints } from "./hints.js";
import { setUpHouseRules } from "./house-rules.js";
import { setUpIndexPlays } from "./index-plays.js";
import { setUpPreferences } from "./options.js";
import { setUpPanel } from "./panel.js";
import { setUpPractice } from "./practice.js";
import { showShoeTab } from "./shoe-tab.js";
import { setUpSpots } from "./spots.js";
import { keepToTwoLines } from "./strip.js";

/** @import { Action } from "webapp/engine/legal.py" */
/** @import { Message, Reply, State } from "webapp/live/messages.py" */
/** @import { Settings } from "webapp/live/settings.py" */

const page = find(".room");
const hideCount = find(".hide-count");

/** @type {State | null} */
let shown = null;
/** @type {(State & {heardAt: number})[]} */
const waiting = [];
let online = false;
let acting = false;

const tableId = page.dataset.table;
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
    if (JSON.stringify(settings) !== JSON.stringify(message.settings)) coach.forget();
    indexPlays.show(message);
    if (waiting.push({ ...message, heardAt: performance.now() }) === 1) showWaiting();
  } else if (message.type === "odds" || message.type === "outlook" || message.type === "coach_failed") {
    coach.hear(message);
    if (shown && !waiting.length) coach.show(shown);
  } else if (message.type === "index_plays") {
    indexPlays.hear(message);
  }
}

async function showWaiting() {
  for (; waiting.length; waiting.shift()) {
    const state = waiting[0];
    const moved = state.seq !== shown?.seq;
    felt.names = state.company?.labels ?? [];
    showControls();
    if (shown && state.seq === shown.seq + 1 && waiting.length < 3) {
      notify("");
      hints.hide();
      for (const verdict of findAll(".coach-line .verdict")) showVerdict(verdict, null);
      keepFocus();
      if (state.steps.length) friends.clearTurn();
      resting.start(shown.view, state);
      await felt.play(shown.view, state.steps);
      resting.end();
    }
    felt.say(describeChange(shown?.view, state.view));
    const news = friendsNews(shown, state);
    showChallengeLink(shown, state);
    const hostChanged = state.company?.host !== shown?.company?.host;
    shown = state;
    felt.show(state.view);
    showRules(state.view.rules);
    hideCount.setAttribute("aria-checked", String(state.settings.hide_count));
    coach.showChoices(state.settings);
    practice.show(state);
    friends.show(state, state.heardAt);
    coach.show(state);
    if (news) notify(news, "question");
    else if (moved || hostChanged) notify(prompt(state.view), toneOf(state.view));
    countCheck.show(state);
    hints.show(state.view, Boolean(state.settings.ramp));
    find("[data-action=sit_out]").hidden = state.view.seats.length === 1 && !state.company;
    panel.showRampOnArrival();
  }
  showControls();
}

/** @param {State["view"]} view */
const toneOf = (view) => (isFresh(view) ? "welcome" : view.legal.includes("insure") ? "plain" : "aside");

function showControls() {
  const view = shown?.view ?? null;
  if (view) showButtons(view, isReady());
  // The chips wait out a double tap too, since one on an offer would land on them.
  const isStill = online && !acting && !waiting.some((state) => state.steps.length);
  const unit = shown?.settings.ramp ? shown.settings.unit : undefined;
  bet.show(view, isStill && Boolean(view?.legal.includes("bet")), view ? showSpots(view) : 1, unit);
  keepFocus();
}

/** @param {Action} action */
function act(action) {
  if (!shown || !isReady() || countCheck.isChecking()) return;
  const whyNot = shown.view.why_not[action];
  if (whyNot) return notify(whyNot, "problem");
  const amounts = action === "bet" ? bet.read() : undefined;
  if (amounts === null) return;
  const request = { seq: shown.seq, action, amounts };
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

const resting = setUpResting(find(".controls"));
const felt = new Felt(find(".felt"), find(".count"), (scene) => {
  showShoeTab(scene);
  resting.step();
});
const keepFocus = watchFocus();
const bet = setUpBet(find(".bet"), felt);
const showSpots = setUpSpots(page, showControls);
const hints = setUpHints(page, felt);
const showChallengeLink = setUpChallengeLink();
const showButtons = setUpActionButtons(find(".controls"), act);
const showRules = setUpHouseRules(find(".rules-form"), (rules) => send({ action: "set_rules", rules }));
const practice = setUpPractice(page, send);
const indexPlays = setUpIndexPlays(find(".index-plays"), () => send({ action: "make_list" }));
const coach = setUpCoach(page, felt, practice, changeSettings);
const friends = setUpFriends(page, felt, send);
const countCheck = setUpCountCheck(page, (answer) => send({ action: "check_count", answer }), keepFocus);
const panel = setUpPanel(find(".panel"), find(".panel-toggle"));

setUpPreferences(find(".options-form"));
pressesOnce(hideCount, () => changeSettings({ hide_count: !shown?.settings.hide_count }));
pressesOnce(find(".coach-line .why"), panel.openCoach);
// From the home page, History opens whichever table was played last.
if (location.pathname === paths.page) find("#pages [href='/history']").setAttribute("href", `/history/${tableId}`);
keepToTwoLines(find(".messages"));
listenForKeys(bet.field);
showControls();
