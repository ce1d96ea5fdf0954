/** A lesson on paper: its worksheet, or the key to it. */

import { post } from "../../lib/api.js";
import { find, handOverFocus, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { payoutTerm, ruleTerms } from "../../lib/rule-terms.js";
import { newSection } from "./sections.js";

/** @import { Sheet } from "webapp/lessons/worksheet_views.py" */

const [printButton, problem, layingOut] = ["[name=print]", ".printing .problem", ".laying-out"].map((part) => find(part));

printButton.addEventListener("click", () => printButton.getAttribute("aria-disabled") === "false" && print());
find("[name=again]").addEventListener("click", load);
load();

async function load() {
  handOverFocus(problem, printButton);
  [problem.hidden, layingOut.hidden] = [true, false];
  try {
    show(await post(find(".printing").dataset.source ?? "", {}, _("Laying out the questions…")));
  } catch (error) {
    problem.hidden = false;
    find("p", problem).textContent = /** @type {Error} */ (error).message;
  }
  layingOut.hidden = true;
}

/** @param {Sheet} sheet */
function show({ title, edition, rules, sections }) {
  const version = _("Version %(code)s", { code: edition });
  find("h1").textContent = title;
  find(".edition").textContent = version;
  document.documentElement.style.setProperty("--footer", JSON.stringify(`${find(".paper-kind b").textContent} · ${version}`));
  showLine(find(".paper-rules"), rules ? [...ruleTerms(rules), payoutTerm(rules)].join(" · ") : "");
  find(".sections").replaceChildren(...sections.flatMap((section) => newSection(section, title)));
  printButton.setAttribute("aria-disabled", "false");
}
