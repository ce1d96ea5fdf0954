/** What Soft 17 makes of a staged hand: the answer, each play's value, and what lies behind each wrong answer. */

import { post } from "../../lib/api.js";
import { watcher } from "../../lib/changes.js";
import { clone, element, find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, signed } from "../../lib/numbers.js";
import { pressesOnce } from "../../lib/once.js";
import { paragraphs } from "./reading.js";

/** @import { StepView } from "webapp/lessons/editing/views.py" */
/** @import { WorkedOption } from "webapp/lessons/editing/worked_out.py" */
/** @import { Working } from "webapp/web/pages/lessons/editor.py" */

export class WorkedOut {
  place = clone("worked-out");
  #differs = watcher();
  #asked = 0;
  #ask;

  /**
   * @param {string} key
   * @param {string} step
   */
  constructor(key, step) {
    /** @type {() => Promise<Working>} */
    this.#ask = () => post(`/api/page/lessons/${key}/worked-out`, { step }, _("Working out the answer…"));
    pressesOnce(find("button", this.place), () => this.#load());
  }

  /** @param {StepView | undefined} saved undefined while the server has other cards than the form */
  show(saved) {
    if (!this.#differs(saved && [saved.values.cards, saved.values.up, saved.values.ask])) return;
    // An answer to other cards must never pass for the answer to these.
    this.#asked += 1;
    this.place.setAttribute("aria-busy", "true");
    if (saved) this.#load();
  }

  async #load() {
    const asked = (this.#asked += 1);
    const reply = await this.#ask().catch((/** @type {Error} */ error) => error);
    if (asked !== this.#asked) return;
    const worked = reply instanceof Error ? null : reply.worked;
    this.place.setAttribute("aria-busy", "false");
    this.place.dataset.state = reply instanceof Error ? "failed" : worked ? "ready" : "empty";
    setText(find(".failure", this.place), reply instanceof Error ? reply.message : "");
    if (!worked) return;
    setText(find(".answer b", this.place), worked.answer);
    find(".reasons", this.place).replaceChildren(...paragraphs(worked.reasons));
    setText(find(".values-are", this.place), worked.values_are ?? "");
    find("ul", this.place).replaceChildren(...(worked.options.length > 1 ? worked.options.map(optionRow) : []));
    find(".by-the-rules", this.place).hidden = !worked.values_are;
  }
}

/** @param {WorkedOption} option */
function optionRow({ label, is_right, value, belief, correction }) {
  const name = element("b", label);
  name.dataset.verdict = is_right ? "right" : "mistake";
  const behind = belief ? [element("p", _("Likely misconception: %(belief)s", { belief })), element("p", correction ?? "", { className: "muted" })] : [];
  return element("li", [name, " ", element("span", value === null ? "" : signed(value / CHIP, 2)), ...behind]);
}
