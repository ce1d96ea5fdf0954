/** Draws one moment on the felt. Cards are laid first and the figures follow, so that none runs ahead of its card. */

import { find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { rankOf } from "../card-face.js";
import { Hand } from "../hand.js";
import { Cloth } from "./cloth.js";
import { OtherSeats } from "./others.js";
import { Seat } from "./seat.js";

/** @import { Scene } from "./felt.js" */
/** @import { SpotChoice } from "./seat.js" */
/** @typedef {{seat: number | null, hand: number | null} | null} Whose a turn, or a step */

export class Drawing {
  /** @type {{amounts: number[], choice?: SpotChoice} | null} bets that the server has not heard of yet */
  building = null;
  #ownName;
  #own;
  #others;

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#ownName = find(".own-name", felt);
    this.#own = new Seat(find(".hands", felt));
    this.#others = new OtherSeats(felt);
    this.dealer = new Hand(find(".dealer", felt));
    this.cloth = new Cloth(felt);
  }

  /**
   * @param {Scene} scene
   * @param {(string | null)[]} names of the seats
   */
  layCards(scene, names) {
    const own = this.#ownSeat(scene);
    const isLeftOut = !own.hands.length && !own.next_bets.length && scene.dealer.cards.length > 0;
    setText(this.#ownName, own.sitting_out || isLeftOut ? _("Sitting out") : (names[scene.you] ?? _("You")));
    this.#own.lay(own);
    this.dealer.lay(scene.dealer.cards);
    this.#others.lay(scene, names);
    this.cloth.shareOut(this.#own.row.hands.length, this.#others.sizes);
  }

  /**
   * @param {Scene} scene
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  showFigures(scene) {
    const { dealer } = scene;
    this.#others.label(scene);
    this.cloth.show(scene);
    this.showStakes(scene);
    if (!dealer.cards.length) delete this.dealer.badge.dataset.kind;
    else if (dealer.values.length === 1) this.dealer.showUnknown(_("Shows %(rank)s", { rank: rankOf(dealer.cards[0] ?? "") }));
    else this.dealer.showTotal(dealer);
    return [...this.#own.label(this.#ownSeat(scene)), ...this.dealer.label(dealer)];
  }

  /**
   * @param {Scene} scene
   * @returns {HTMLElement[]} the viewer's chips that are new
   */
  showStakes(scene) {
    return this.#own.showStakes(this.#ownSeat(scene), this.building?.choice);
  }

  /** @type {(scene: Scene, turn: Whose) => void} */
  markTurn(scene, turn) {
    const found = this.find(scene, turn);
    this.#own.row.mark(found && !found.other ? found.at : null);
    this.#others.mark(found?.other);
  }

  /**
   * Where a hand lies. `other` is its spot, unless it is the viewer's.
   * @param {Scene} scene
   * @param {Whose} whose
   */
  find(scene, whose) {
    if (!whose || whose.seat === null || whose.hand === null) return null;
    const [hand, { row }] = [scene.seats[whose.seat].hands[whose.hand], this.#own];
    if (whose.seat === scene.you) return { hand, row, at: whose.hand, circle: row.hands[whose.hand]?.circle, other: undefined };
    const found = this.#others.find(scene, whose.seat, whose.hand);
    return found ? { hand, row: found.other.row, circle: found.other.circle, ...found } : null;
  }

  /** @param {Scene} scene */
  #ownSeat({ seats, you }) {
    return this.building ? { ...seats[you], next_bets: this.building.amounts } : seats[you];
  }
}
