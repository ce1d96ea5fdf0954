/** A challenge's table. It holds no rule: it draws what the server sends, and sends what the player presses. */

import { setUpActionButtons, setUpResting } from "../../components/action-buttons.js";
import { handText, showVerdict } from "../../components/advice.js";
import { Answer } from "../../components/answer/answer.js";
import { askToGiveUp } from "../../components/challenge/giving-up.js";
import { focusDeal, watchFocus } from "../../components/controls/focus.js";
import { listenForKeys } from "../../components/controls/keys.js";
import { isFresh, notify, prompt, showLink } from "../../components/controls/notice.js";
import { Felt } from "../../components/felt/felt.js";
import { describeChange } from "../../components/felt/narration.js";
import { pageOpener } from "../../components/next-page.js";
import { Forbidden, post, postQuietly, Refusal } from "../../lib/api.js";
import { find, findAll, setText, wait } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { countText, decksText } from "../../lib/numbers.js";
import { pressGuard, QUICK_KEY_MS } from "../../lib/once.js";
import { setUpStake } from "./stake.js";

/** @import { Screen } from "webapp/challenge/screen.py" */
/** @import { Explanation } from "webapp/coach/explanations.py" */
/** @import { Action } from "webapp/engine/legal.py" */

const RETRY_MS = 1500;
const CARDS_A_DECK = 52;

const page = find(".room");
const { shoeTry: id, welcome = "", calls, wayOut = "" } = page.dataset;

/** @type {Screen | null} */
let shown = null;
let busy = true;

const once = pressGuard((acting) => {
  busy = acting;
  showControls();
}, QUICK_KEY_MS);

/** Asks until the server answers. A move whose answer was lost is never sent again: this shows if it was played. */
async function catchUp() {
  for (;;) {
    try {
      /** @type {Screen} */
      const screen = await post(`${calls}/look`, { id });
      showLink("online");
      if (screen.turn !== shown?.turn) await show(screen);
      return;
    } catch (error) {
      // Another tab has given this shoe up, or begun the next. An assigned one may no longer be open here.
      if (error instanceof Refusal || error instanceof Forbidden) return location.replace(wayOut);
      showLink("offline");
      await wait(RETRY_MS);
    }
  }
}

/**
 * @param {"play" | "count"} route
 * @param {object} move
 */
async function send(route, move) {
  const turn = shown?.turn;
  try {
    /** @type {Screen} */
    const screen = await post(`${calls}/${route}`, { id, turn, ...move });
    await show(screen);
    if (route === "play" && !screen.steps.length) notify(_("This shoe had moved on in another tab."), "question");
  } catch (error) {
    await catchUp();
    if (turn !== shown?.turn) return;
    notify(error instanceof Refusal ? error.message : _("That did not get through. Try again."), "problem");
    if (shown?.stage === "counting") counting.askAgain();
  }
}

/** @param {Screen} screen */
async function show(screen) {
  const { view, steps, stage, turn } = screen;
  /** @type {Promise<Explanation | null>} */
  const review = postQuietly(`${calls}/review`, { id, turn }).catch(() => null);
  if (!screen.counted) showReview(null);
  if (shown && steps.length) {
    notify("");
    stake.show(false);
    resting.start(shown.view, screen);
    await felt.play(shown.view, steps);
    resting.end();
  }
  stake.turnTo([id, turn].join(), view.seats[view.you].last_bet);
  felt.say(describeChange(shown?.view, view));
  const wasCounting = shown?.stage === "counting";
  shown = screen;
  felt.show({ ...view, rules: { ...view.rules, ...stake.limits } });
  showWay(screen);
  find(".count-check").hidden = stage !== "counting";
  find(".shoe-over").hidden = stage !== "over";
  stake.show(stage === "playing" && view.phase === "betting");
  showControls();
  showNotice(screen);
  if (stage === "counting") {
    counting.turnTo([id, turn].join());
    counting.focus();
  } else if (stage === "over") {
    felt.say(find(".shoe-over p").textContent ?? "");
    find(".shoe-over a").focus({ preventScroll: true });
  } else if (wasCounting) focusDeal();
  review.then((explanation) => explanation && shown === screen && showReview(explanation));
}

/** @param {Screen} screen */
function showWay({ view: { shoe, round }, stage }) {
  const gauge = page.querySelector("progress");
  if (gauge) gauge.value = stage === "over" ? 1 : (shoe.size - shoe.left) / (shoe.size - shoe.cut);
  else setText(find(".tray-depth"), _("Decks in the tray: about %(decks)s", { decks: decksText(shoe.discarded / CARDS_A_DECK) }));
  setText(find(".round-number"), _("Round %(number)s", { number: round || 1 }));
  if (giveUp) giveUp.hidden = stage === "over";
}

/** @param {Screen} screen */
function showNotice({ stage, counted, view }) {
  if (stage === "counting") return notify(_("What is the running count?"), "question");
  if (!counted) return notify(isFresh(view) ? welcome : prompt(view));
  const figures = { answer: countText(counted.given), count: countText(counted.running) };
  if (counted.given === counted.running) notify(_("Yes, the count is %(count)s.", figures), "right");
  else notify(_("You said %(answer)s. The count is %(count)s.", figures), "problem");
}

/** @param {Explanation | null} explanation */
function showReview(explanation) {
  const line = /** @type {HTMLElement | null} */ (page.querySelector(".last-play .verdict"));
  if (!line) return;
  const before = line.textContent;
  showVerdict(line, explanation, explanation ? `${handText(explanation)}: ` : "");
  if (line.textContent !== before) felt.say(line.textContent ?? "");
}

function showControls() {
  if (!shown) return;
  showButtons(shown.view, !busy);
  keepFocus();
}

/** @param {Action} action */
function act(action) {
  if (busy || shown?.stage !== "playing") return;
  const whyNot = shown.view.why_not[action];
  if (whyNot) return notify(whyNot, "problem");
  once(() => send("play", { action, stake: stake.read() }));
}

/** Another tab may have played on meanwhile. */
const lookAgain = () => once(() => catchUp().then(() => false));

const resting = setUpResting(find(".controls"));
const felt = new Felt(find(".felt"), undefined, resting.step);
const keepFocus = watchFocus();
const stake = setUpStake(find(".bet"), felt);
const showButtons = setUpActionButtons(find(".controls"), act);
const counting = new Answer(find(".count-check .answering"), (answer) => once(() => send("count", { answer })));
/** An assigned shoe has none. */
const giveUp = findAll(".give-up").at(0);
const open = pageOpener(findAll(".give-up"));

counting.show({ kind: "number", keys: [] });
giveUp?.addEventListener("click", async () => (await askToGiveUp()) && open(`${calls}/give-up`, { id }, find(".notice")));
document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
listenForKeys();
lookAgain();
