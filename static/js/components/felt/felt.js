/** Draws views on the felt in templates/parts/felt.html, and plays steps on it one after another. */

import { clone, element, find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { rankOf } from "../card-face.js";
import { showCount } from "../count.js";
import { Hand } from "../hand.js";
import * as motion from "../motion.js";
import { Seat } from "../seat.js";
import { Cloth } from "./cloth.js";
import { describe } from "./narration.js";
import { OtherSeats } from "./others.js";

/** @import { Step } from "webapp/engine/steps.py" */
/** @import { View } from "webapp/engine/view.py" */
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

  /**
   * @param {HTMLElement} place
   * @param {HTMLElement} [count] a count that keeps step with the cards
   * @param {(scene: Scene) => void} [follow] for whatever else does
   */
  constructor(place, count, follow) {
    this.#place = place;
    this.#count = count;
    this.#follow = follow;
    this.#dealer = new Hand(find(".dealer", place).appendChild(clone("hand")));
    this.#own = new Seat(find(".hands", place));
    this.#others = new OtherSeats(find(".others", place));
    this.cloth = new Cloth(place);
  }

  /** @param {View} view */
  show(view) {
    this.#layCards(view);
    this.#showFigures(view);
    this.#markTurn(view, view.turn);
    this.cloth.printRules(view.rules, view.staged);
  }

  /** @param {number[]} amounts the bets that are being built, one a spot */
  showBets(amounts) {
    this.cloth.showStake(amounts.reduce((sum, amount) => sum + amount, 0));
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
    }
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
        this.cloth.announce("");
        await motion.sweepToTray(this.#place);
        return layCards();
      case "hole":
        this.#markTurn(scene, null);
        return motion.turnOver(this.#dealer.cards[1], layCards);
      case "peek":
        return motion.peek(this.#dealer.cards[1]);
      case "shuffle":
      case "refill":
        return this.#shuffle(shuffleNews(step.kind, previous));
      case "card":
        if (step.hand !== null) this.#markTurn(scene, step);
        return motion.rearrange(this.#place, layCards);
      case "split":
        return motion.rearrange(this.#place, () => {
          (step.seat === scene.you ? this.#own : this.#others.seatAt(step.seat))?.split(step.hand ?? 0);
          layCards();
        });
    }
  }

  /** @param {string} news */
  async #shuffle(news) {
    this.cloth.announce(news);
    this.say(news);
    await motion.pause(700);
    await motion.riffle(this.#place);
  }

  /** @param {Scene} scene */
  #layCards(scene) {
    this.#own.lay(scene.seats[scene.you]);
    this.#dealer.lay(scene.dealer.cards);
    this.#others.lay(scene, this.names);
  }

  /**
   * @param {Scene} scene
   * @param {{seat: number | null, hand: number | null} | null} turn
   */
  #markTurn({ you }, turn) {
    this.#own.mark(turn?.seat === you ? turn.hand : null);
    this.#others.mark(turn?.seat ?? null);
  }

  /**
   * @param {Scene} scene
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  #showFigures(scene) {
    const { seats, you, dealer } = scene;
    this.#others.label(scene);
    if (this.#count) showCount(this.#count, scene);
    this.#follow?.(scene);
    this.cloth.show(scene);
    if (!dealer.cards.length) delete this.#dealer.badge.dataset.kind;
    else if (dealer.values.length === 1) this.#dealer.showUnknown(_("Shows %(rank)s", { rank: rankOf(dealer.cards[0] ?? "") }));
    else this.#dealer.showTotal(dealer);
    return [...this.#own.label(seats[you]), ...this.#dealer.label(dealer)];
  }
}

/**
 * @param {"shuffle" | "refill"} kind
 * @param {Scene} previous
 */
function shuffleNews(kind, { dealer, shoe }) {
  if (kind === "refill") return _("The shoe ran out, so the used cards are shuffled. The count starts again.");
  if (!dealer.cards.length || shoe.cut === shoe.size) return _("A new shoe is shuffled. The count starts again.");
  return _("Past the cut card: the shoe is shuffled. The count starts again.");
}
