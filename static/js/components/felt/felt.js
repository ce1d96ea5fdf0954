/** Draws views on the felt in templates/parts/felt.html, and plays steps on it one after another. */

import { element, find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { showCount } from "../count.js";
import * as motion from "../motion.js";
import { Drawing } from "./drawing.js";
import { describe, shuffleNews } from "./narration.js";
import { Payouts } from "./payouts.js";
import { PrintedRules } from "./printed-rules.js";
import { endingOf } from "./results.js";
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
  #drawing;
  #rules;
  #payouts;
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {HTMLElement} place
   * @param {HTMLElement} [count] a count that keeps step with the cards
   * @param {(scene: Scene) => void} [follow] for whatever else does
   */
  constructor(place, count, follow) {
    this.#place = place;
    this.#count = count;
    this.#follow = follow;
    this.#drawing = new Drawing(place);
    this.#rules = new PrintedRules(place);
    this.#payouts = new Payouts(place);
    this.cloth = this.#drawing.cloth;
  }

  /** @param {View} view */
  show(view) {
    if (!view.legal.includes("bet")) this.#drawing.building = null;
    this.#layCards(view);
    this.#showFigures(view);
    this.#drawing.markTurn(view, view.turn);
    this.cloth.showEnding(view.phase === "betting" ? endingOf(view.seats[view.you], view.dealer) : null);
    this.#rules.print(view.rules, view.staged);
  }

  /**
   * @param {number[]} amounts the bets that are being built, one a spot
   * @param {SpotChoice} [choice] lets the player tap one of several circles
   */
  showBets(amounts, choice) {
    const isChanged = Boolean(this.#drawing.building);
    this.#drawing.building = { amounts, choice };
    if (!this.#scene) return;
    this.#layCards(this.#scene);
    const added = this.#drawing.showStakes(this.#scene);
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
    log.append(element("p", line));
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
        this.#drawing.building = null;
        this.cloth.announce("");
        this.cloth.showEnding(null);
        await motion.sweepToTray(this.#place);
        return layCards();
      case "hole":
        await motion.rearrange(this.#place, () => this.#drawing.markTurn(scene, null));
        sound("flip");
        return motion.turnOver(this.#drawing.dealer.cards[1], layCards);
      case "peek":
        return motion.peek(this.#drawing.dealer.cards[1]);
      case "shuffle":
      case "refill":
        return this.#shuffle(shuffleNews(step.kind, previous));
      case "card":
        sound("card");
        return motion.rearrange(this.#place, () => {
          layCards();
          this.#drawing.markTurn(scene, isOpeningCard(scene, step) ? null : step);
        });
      case "split":
        sound("chip");
        return motion.rearrange(this.#place, () => {
          const found = this.#drawing.find(scene, step);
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
    const found = this.#drawing.find(scene, step);
    if (found) this.#payouts.start(found.circle, found.hand, found.other && find(".seat-name", found.other.place));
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

  /** @param {Scene} scene */
  #layCards(scene) {
    this.#drawing.layCards(scene, this.names);
  }

  /**
   * @param {Scene} scene
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  #showFigures(scene) {
    this.#scene = scene;
    if (this.#count) showCount(this.#count, scene);
    this.#follow?.(scene);
    this.#payouts.showBalance(scene.seats[scene.you].chips);
    return this.#drawing.showFigures(scene);
  }
}

/**
 * One of a spot's first two, which does not put its hand in play.
 * @type {(scene: Scene, step: Step) => boolean}
 */
function isOpeningCard({ seats }, { seat, hand }) {
  if (seat === null || hand === null) return false;
  const { hands } = seats[seat];
  return hands[hand].cards.length <= 2 && hands.filter(({ spot }) => spot === hands[hand].spot).length === 1;
}
