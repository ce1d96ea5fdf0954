/** Draws views on the felt in templates/parts/felt.html, and plays steps on it one after another. */

import { find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { rankOf } from "../card-face.js";
import { showCount } from "../count.js";
import { Hand } from "../hand.js";
import * as motion from "../motion.js";
import { Cloth } from "./cloth.js";
import { describe, shuffleNews } from "./narration.js";
import { OtherSeats } from "./others.js";
import { Payouts } from "./payouts.js";
import { PrintedRules } from "./printed-rules.js";
import { endingOf } from "./results.js";
import { Seat } from "./seat.js";
import { sound } from "./sounds.js";

/** @import { Step } from "webapp/engine/steps.py" */
/** @import { View } from "webapp/engine/view.py" */
/** @import { SpotChoice } from "./seat.js" */
/** @typedef {Pick<View, "you" | "seats" | "dealer" | "shoe" | "count" | "cards_left">} Scene what is on the felt at one moment */

const KEPT_LINES = 30;

/** @type {(scene: Scene, step: Step) => Scene} */
export const sceneAfter = (scene, step) => ({
  you: scene.you,
  seats: scene.seats.map((seat, index) => step.seats[index] ?? seat),
  dealer: step.dealer ?? scene.dealer,
  shoe: step.shoe ?? scene.shoe,
  count: step.count ?? scene.count,
  cards_left: step.cards_left ?? scene.cards_left,
});

export class Felt {
  /** @type {(string | null)[]} of the seats, where people have given them */
  names = [];
  #place;
  #count;
  #follow;
  #dealer;
  #own;
  #others;
  #rules;
  #payouts;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{amounts: number[], choice?: SpotChoice} | null} bets that the server has not heard of yet */
  #building = null;

  /**
   * @param {HTMLElement} place
   * @param {HTMLElement} [count] a count that keeps step with the cards
   * @param {(scene: Scene) => void} [follow] for whatever else does
   */
  constructor(place, count, follow) {
    this.#place = place;
    this.#count = count;
    this.#follow = follow;
    this.#dealer = new Hand(find(".dealer", place));
    this.#own = new Seat(find(".hands", place));
    this.#others = new OtherSeats(place);
    this.#rules = new PrintedRules(place);
    this.#payouts = new Payouts(place);
    this.cloth = new Cloth(place);
  }

  /** @param {View} view */
  show(view) {
    if (!view.legal.includes("bet")) this.#building = null;
    this.#layCards(view);
    this.#showFigures(view);
    this.#markTurn(view, view.turn);
    this.cloth.showEnding(view.phase === "betting" ? endingOf(view.seats[view.you], view.dealer) : null);
    this.#rules.print(view.rules, view.staged);
  }

  /**
   * @param {number[]} amounts the bets that are being built, one a spot
   * @param {SpotChoice} [choice] lets the player tap one of several circles
   */
  showBets(amounts, choice) {
    const isChanged = Boolean(this.#building);
    this.#building = { amounts, choice };
    if (!this.#scene) return;
    this.#layCards(this.#scene);
    const added = this.#own.showStakes(this.#ownSeat(this.#scene), choice);
    if (isChanged && added.length) sound("chip");
    added.forEach(motion.putDown);
  }

  /**
   * It never fails: the view is the truth, and is to be drawn whatever became of the steps.
   * @param {View} before what the felt shows now
   * @param {Step[]} steps
   */
  play(before, steps) {
    return this.#playAll(before, steps).catch(reportError);
  }

  /** @type {(before: View, steps: Step[]) => Promise<void>} */
  async #playAll(before, steps) {
    /** @type {Scene} */
    let scene = before;
    for (const step of steps) {
      const previous = scene;
      scene = sceneAfter(scene, step);
      await this.#move(step, scene, previous);
      const droppedAces = this.#showFigures(scene);
      this.say(describe(step, scene, this.names));
      if (droppedAces.length) this.say(_("An ace drops from 11 to 1."));
      await Promise.all(droppedAces.map(motion.dropAce));
      // The dealer's reason needs time to be read before the card that it explains.
      if (step.dealer?.reasons.length && step.kind !== "peek") await motion.pause(380);
      if (step.kind === "result") await motion.pause(90);
    }
    await this.#payouts.finished();
  }

  /** @param {string} line for a screen reader */
  say(line) {
    if (!line) return;
    const log = find("[role=log]", this.#place);
    log.appendChild(document.createElement("p")).textContent = line;
    if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
  }

  /**
   * @param {Step} step
   * @param {Scene} scene
   * @param {Scene} previous
   */
  async #move(step, scene, previous) {
    const layCards = () => this.#layCards(scene);
    switch (step.kind) {
      case "clear":
        this.#building = null;
        this.cloth.announce("");
        this.cloth.showEnding(null);
        await motion.sweepToTray(this.#place);
        return layCards();
      case "hole":
        await motion.rearrange(this.#place, () => this.#markTurn(scene, null));
        sound("flip");
        return motion.turnOver(this.#dealer.cards[1], layCards);
      case "peek":
        return motion.peek(this.#dealer.cards[1]);
      case "shuffle":
      case "refill":
        return this.#shuffle(shuffleNews(step.kind, previous));
      case "card":
        sound("card");
        return motion.rearrange(this.#place, () => {
          layCards();
          // In the opening deal every spot has a card in turn, and none is in play yet.
          this.#markTurn(scene, scene.seats.some(isBeingDealtIn) || previous.seats.some(isBeingDealtIn) ? null : step);
        });
      case "split":
        sound("chip");
        return motion.rearrange(this.#place, () => {
          const found = this.#find(scene, step);
          found?.row.split(found.at);
          layCards();
        });
      case "double":
      case "insurance":
        return sound("chip");
      case "result":
        return this.#settle(step, scene);
      case "discard":
        return this.#end(scene);
    }
  }

  /** @type {(step: Step, scene: Scene) => void} */
  #settle(step, scene) {
    const found = this.#find(scene, step);
    if (!found) return;
    const circle = found.other?.circle ?? this.#own.row.hands[found.at].circle;
    this.#payouts.start(circle, found.hand, found.other && find(".seat-name", found.other.place));
  }

  /** @param {Scene} scene */
  async #end({ seats, you, dealer }) {
    const ending = endingOf(seats[you], dealer);
    motion.appear(this.cloth.showEnding(ending));
    if (ending?.isSum) this.say(ending.words);
    await this.#payouts.finished();
  }

  /** @param {string} news */
  async #shuffle(news) {
    this.cloth.announce(news);
    this.say(news);
    await motion.pause(700);
    sound("shuffle");
    await motion.riffle(this.#place);
  }

  /**
   * Where a hand lies on the felt.
   * @param {Scene} scene
   * @param {{seat: number | null, hand: number | null} | null} turn
   */
  #find(scene, turn) {
    if (!turn || turn.seat === null || turn.hand === null) return null;
    const hand = scene.seats[turn.seat].hands[turn.hand];
    if (turn.seat === scene.you) return { hand, row: this.#own.row, at: turn.hand, other: undefined };
    const found = this.#others.find(scene, turn.seat, turn.hand);
    return found ? { hand, row: found.other.row, ...found } : null;
  }

  /** @param {Scene} scene */
  #ownSeat({ seats, you }) {
    return this.#building ? { ...seats[you], next_bets: this.#building.amounts } : seats[you];
  }

  /** @param {Scene} scene */
  #layCards(scene) {
    this.#scene = scene;
    this.#own.lay(this.#ownSeat(scene));
    this.#dealer.lay(scene.dealer.cards);
    this.#others.lay(scene, this.names);
    this.cloth.shareOut(this.#own.row.hands.length, this.#others.spots.length, this.#others.widths);
  }

  /**
   * @param {Scene} scene
   * @param {{seat: number | null, hand: number | null} | null} turn
   */
  #markTurn(scene, turn) {
    const found = this.#find(scene, turn);
    this.#own.row.mark(found && !found.other ? found.at : null);
    this.#others.mark(found?.other);
  }

  /**
   * @param {Scene} scene
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  #showFigures(scene) {
    const { seats, you, dealer } = scene;
    const own = this.#ownSeat(scene);
    this.#scene = scene;
    this.#others.label(scene);
    if (this.#count) showCount(this.#count, scene);
    this.#follow?.(scene);
    this.cloth.show(scene);
    this.#payouts.showBalance(own.chips);
    this.#own.showStakes(own, this.#building?.choice);
    const isOut = seats[you].sitting_out || (!own.hands.length && !own.next_bets.length && dealer.cards.length > 0);
    setText(find(".own-name", this.#place), isOut ? _("Sitting out") : (this.names[you] ?? _("You")));
    if (!dealer.cards.length) delete this.#dealer.badge.dataset.kind;
    else if (dealer.values.length === 1) this.#dealer.showUnknown(_("Shows %(rank)s", { rank: rankOf(dealer.cards[0] ?? "") }));
    else this.#dealer.showTotal(dealer);
    return [...this.#own.label(own), ...this.#dealer.label(dealer)];
  }
}

/** @param {Scene["seats"][number]} seat */
const isBeingDealtIn = ({ hands }) => hands.some((hand, at) => hand.cards.length < 2 && ![hands[at - 1], hands[at + 1]].some((next) => next?.spot === hand.spot));
