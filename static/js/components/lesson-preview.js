/** A lesson's step on the real projector and a real phone, in templates/lessons/preview.html. */

import { postQuietly } from "../lib/api.js";
import { find, findAll, setText } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { RoomFrame } from "./room-frame.js";

/** @import { Preview } from "webapp/lessons/rehearsal/preview.py" */

/** Until then another step's picture stays, so that a quick answer causes no flicker. */
const PATIENCE_MS = 700;

export class LessonPreview {
  #place;
  #path;
  #projector;
  #phone;
  /** @type {HTMLInputElement[]} */
  #choices;
  #wanted = { step: "", question: 1 };
  /** Which of a step's moments. It stays from step to step, for a teacher who is going through the answers. */
  #moment = 0;
  /** @type {Preview | null} */
  #shown = null;
  /** @type {string | null} The step whose picture is on show. */
  #drawn = null;
  #isAsking = false;
  #isOutdated = false;

  /**
   * @param {HTMLElement} place holds the included section
   * @param {string} key the lesson's, as its address has it
   */
  constructor(place, key) {
    this.#place = find(".lesson-preview", place);
    this.#path = `/api/page/lessons/${key}/preview`;
    this.#projector = new RoomFrame(find("[data-screen=projector]", place));
    this.#phone = new RoomFrame(find("[data-screen=phone]", place));
    for (const frame of [this.#projector, this.#phone]) frame.showLink("online");
    this.#choices = findAll("[name=preview-moment]", place);
    this.#choices.forEach((choice, moment) =>
      choice.addEventListener("change", () => {
        this.#moment = moment;
        if (this.#shown && this.#drawn) this.#draw(this.#shown);
      }),
    );
    for (const button of findAll("[data-turn]", place)) button.addEventListener("click", () => this.#turn(Number(button.dataset.turn)));
    find("[name=preview-again]", place).addEventListener("click", () => this.#ask());
    addEventListener("online", () => this.#place.dataset.state === "failed" && this.#ask());
    this.#say("loading", "", _("Drawing the preview…"));
  }

  /** @param {string | null} step its id. It is drawn as it is saved now. */
  show(step) {
    if (step !== this.#wanted.step) this.#wanted = { step: step ?? "", question: 1 };
    this.#ask();
  }

  /** @param {number} by */
  #turn(by) {
    const question = this.#wanted.question + by;
    if (question < 1 || question > (this.#shown?.questions ?? 1)) return;
    this.#wanted = { ...this.#wanted, question };
    this.#ask();
  }

  /** One call at a time. An answer that has been overtaken is dropped. */
  async #ask() {
    this.#isOutdated = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    const timer = setInterval(() => this.#drawn === this.#wanted.step || this.#say("loading", "", _("Drawing the preview…")), PATIENCE_MS);
    let answer;
    do {
      this.#isOutdated = false;
      answer = await this.#call();
    } while (this.#isOutdated);
    clearInterval(timer);
    this.#isAsking = false;
    if (typeof answer === "string") this.#say("failed", _("No preview just now"), answer);
    else if (answer.moments.length) this.#take(answer);
    else if (answer.problems.length) this.#say("unfinished", _("This step is not finished"), answer.problems[0]);
    else this.#say("empty", "", _("Choose a step to see it here."));
  }

  /** @returns {Promise<Preview | string>} a string says what went wrong */
  async #call() {
    try {
      return await postQuietly(this.#path, this.#wanted);
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  }

  /** @param {Preview} preview */
  #take(preview) {
    this.#drawn = this.#wanted.step;
    this.#wanted.question = preview.question;
    this.#draw(preview);
  }

  /** @param {Preview} preview */
  #draw(preview) {
    const { moments, question, questions } = (this.#shown = preview);
    const at = Math.min(this.#moment, moments.length - 1);
    this.#projector.show(moments[at].projector);
    this.#phone.show(moments[at].you);
    this.#phone.show(moments[at].phone);
    this.#place.dataset.state = "shown";
    find(".preview-simulated", this.#place).hidden = !moments[at].is_simulated;
    find(".segments", this.#place).hidden = moments.length < 2;
    this.#choices.forEach((choice, moment) => {
      choice.checked = moment === at;
      setText(/** @type {Element} */ (choice.nextElementSibling), moments[moment]?.label ?? "");
    });
    find(".preview-pager", this.#place).hidden = questions < 2;
    setText(find(".preview-pager span", this.#place), `${question} / ${questions}`);
    find("[data-turn='-1']", this.#place).ariaDisabled = String(question === 1);
    find("[data-turn='1']", this.#place).ariaDisabled = String(question === questions);
  }

  /**
   * @param {"loading" | "empty" | "unfinished" | "failed"} state
   * @param {string} heading
   * @param {string} detail
   */
  #say(state, heading, detail) {
    this.#place.dataset.state = state;
    this.#drawn = null;
    setText(find(".preview-note b", this.#place), heading);
    setText(find(".preview-note p", this.#place), detail);
    find("[name=preview-again]", this.#place).hidden = state !== "failed";
    // While it loads, the button that was just pressed keeps its place and the focus.
    if (state === "loading") return;
    this.#shown = null;
    for (const tool of findAll(".preview-tools > *", this.#place)) tool.hidden = true;
  }
}
