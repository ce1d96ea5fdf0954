/** The choice of a list of index plays, and the wait for it. Nothing is asked for until it is switched on. */

import { checkNumberFields, fillFields, readFields } from "../../components/form-fields.js";
import { IndexWait } from "../../components/index-wait.js";
import { post, Refusal } from "../../lib/api.js";
import { find, findAll, handOverFocus, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { percent } from "../../lib/numbers.js";
import { pressesOnce } from "../../lib/once.js";

/** @import { Rules } from "webapp/engine/rules.py" */
/** @import { Mark } from "webapp/odds/index_marks.py" */
/** @import { GeneratedSheet, PublishedSheet } from "webapp/odds/index_sheets.py" */
/** @import { IndexLine } from "webapp/odds/queries.py" */

/**
 * @typedef {object} Listing
 * @property {string} name
 * @property {IndexLine[]} plays
 * @property {number} length how many of them are on the chart
 * @property {Mark[]} marks
 * @property {GeneratedSheet | null} generated null for the published list
 * @property {boolean} hasPublished
 * @property {boolean} [isForDeeperDeal] than that of the rules, so its gain is not theirs
 */

export class IndexLists {
  /** @type {{game: string, published?: PublishedSheet | null, generated?: GeneratedSheet}} */
  #kept = { game: "" };
  #turn = 0;

  /**
   * @param {HTMLElement} place
   * @param {Rules} linked
   * @param {{onChoice: () => void, onList: (listing: Listing | null) => void}} page
   */
  constructor(place, linked, { onChoice, onList }) {
    this.place = place;
    this.onList = onList;
    this.form = find("form", place);
    this.problem = find(".index-problem", place);
    this.waiting = new IndexWait(find(".index-wait", place));
    /** As in the link: "false", "true" for the list that the coach grades by, "10", "20" or "all". */
    this.which = place.dataset.which ?? "";
    this.system = place.dataset.system ?? "";
    this.depth = linked.reshuffle_below;
    checkNumberFields(this.form);
    fillFields(this.form, { system: this.system, reshuffle_below: this.depth });
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("change", ({ target }) => {
      const { system, reshuffle_below: depth = this.depth } = readFields(this.form);
      Object.assign(this, { system, depth });
      if (target instanceof HTMLInputElement && target.name === "which") this.which = target.value;
      onChoice();
    });
    pressesOnce(find("button", this.problem), onChoice);
    place.hidden = !this.isOn;
  }

  get isOn() {
    return this.which !== "false";
  }

  /** For rules that are about to change. */
  forget() {
    this.#turn++;
    this.waiting.cancel();
    this.#show(null);
  }

  /** @param {Rules} rules */
  async load(rules) {
    const turn = ++this.#turn;
    this.place.hidden = !this.isOn;
    handOverFocus(this.problem, find("h2", this.place));
    this.problem.hidden = true;
    if (!this.isOn) return this.forget();
    try {
      const listing = await this.#listing({ rules, system: this.system }, () => turn === this.#turn);
      if (turn === this.#turn) this.#show(listing);
    } catch (error) {
      if (turn !== this.#turn) return;
      setText(find("span", this.problem), /** @type {Error} */ (error).message);
      find("button", this.problem).hidden = error instanceof Refusal;
      this.problem.hidden = false;
    }
  }

  /**
   * @param {{rules: Rules, system: string}} game
   * @param {() => boolean} isStillWanted
   * @returns {Promise<Listing | null>}
   */
  async #listing(game, isStillWanted) {
    if (this.#kept.game !== JSON.stringify(game)) this.#kept = { game: JSON.stringify(game) };
    const kept = this.#kept;
    if (kept.published === undefined) {
      this.waiting.cancel();
      this.#show(null);
      kept.published = /** @type {PublishedSheet | null} */ (await post("/api/page/indices/published", game));
      if (!isStillWanted()) return null;
    }
    const { published } = kept;
    const which = this.which === "true" && !published ? "20" : this.which;
    this.#markWhich(which, Boolean(published));
    if (published && which === "true") {
      this.waiting.cancel();
      return { ...published, length: published.plays.length, generated: null, hasPublished: true };
    }
    if (!kept.generated) {
      this.#show(null);
      if (!(await this.waiting.until(game.rules, game.system))) return null;
      kept.generated = /** @type {GeneratedSheet} */ (await post("/api/page/indices/generated", game));
    }
    const { name, marks, ranking } = kept.generated;
    const length = which === "all" ? ranking.indices.length : Number(which);
    const facts = { hasPublished: Boolean(published), isForDeeperDeal: ranking.reshuffle_below < game.rules.reshuffle_below };
    return { name, plays: ranking.indices, length, marks: marks[which], generated: kept.generated, ...facts };
  }

  /**
   * @param {string} which
   * @param {boolean} hasPublished
   */
  #markWhich(which, hasPublished) {
    /** @type {HTMLInputElement[]} */
    const radios = findAll("[name=which]", this.form);
    for (const radio of radios) radio.checked = radio.value === which;
    find(".segments label", this.form).hidden = !hasPublished;
  }

  /** @param {Listing | null} listing */
  #show(listing) {
    const sheet = listing?.generated;
    const depth = sheet && _("%(dealt)s of the cards dealt", { dealt: percent(1 - sheet.ranking.reshuffle_below) });
    setText(find(".list-name", this.place), [listing?.name, depth].filter(Boolean).join(" · "));
    find(".early-shuffle", this.place).hidden = !listing?.isForDeeperDeal;
    this.onList(listing);
  }
}
