/** Shows what a run has found so far. */

import { element, find, setText, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal } from "../../lib/numbers.js";
import { asCsv, save } from "./files.js";
import { showPlots } from "./plots.js";

/** @import { Figure, Findings, RampAdvice } from "webapp/lab/experiment.py" */
/** @import { RunProgress } from "webapp/lab/runs.py" */

/**
 * @param {RunProgress} progress
 * @param {string[]} setupNames
 */
export function showProgress(progress, setupNames) {
  const { done, size, link, findings } = progress;
  const stem = `soft17-${link.experiment}-${link.seed}`;
  setText(find(".done"), decimal(done, 0));
  find("progress").setAttribute("value", String(done / size));
  find(".results").classList.add("filled");
  find(".conclusion").hidden = false;
  setText(find(".verdict"), findings.verdict);
  setText(find(".evidence"), findings.evidence.join(" "));
  showOutcome(null);
  find(".save-figures").onclick = () => save(`${stem}.csv`, "text/csv", asCsv(progress, setupNames));
  if (findings.figures.length) showFigures(findings.figures);
  showRamp(findings.ramp);
  showPlots(findings.plots, stem);
}

/**
 * Only a run that has ended is spoken, and judges the prediction.
 * @param {Findings} findings
 * @param {HTMLInputElement | null} predicted
 */
export function conclude({ verdict, evidence, answer }, predicted) {
  if (predicted && answer !== null) showOutcome(Number(predicted.value) === answer);
  find(".spoken").textContent = [verdict, ...evidence, find(".outcome").textContent].join(" ");
}

/** @param {Findings} findings */
export const isUndecided = ({ answer, figures }) =>
  answer === null || figures.some(({ cells }) => cells.some((cell) => cell.needs_more_rounds));

/** @param {boolean | null} right */
function showOutcome(right) {
  const outcome = find(".outcome");
  outcome.dataset.verdict = right ? "right" : "mistake";
  showLine(outcome, right === null ? "" : right ? _("You predicted it.") : _("That is not what you predicted."));
}

/** @param {Figure[]} figures */
function showFigures(figures) {
  const rows = figures.map(({ name, meaning, cells }) => {
    const heading = element("th", [`${name} `, element("small", meaning)], { scope: "row" });
    return element("tr", [heading, ...cells.map(({ text }) => element("td", text))]);
  });
  find(".figures").hidden = false;
  find(".figures tbody").replaceChildren(...rows);
}

/** @param {RampAdvice | null} advice */
function showRamp(advice) {
  const place = /** @type {HTMLElement | null} */ (document.querySelector(".ramp"));
  if (place) place.hidden = !advice;
  if (!place || !advice) return;
  setText(find("thead th", place), advice.count_name);
  const rows = advice.steps.map(([counts, bet]) => element("tr", [element("th", counts, { scope: "row" }), element("td", bet)]));
  find("tbody", place).replaceChildren(...rows);
  showLine(find(".ramp-notes", place), advice.notes.join(" "));
  place.querySelector(".to-table a")?.setAttribute("href", advice.table_link);
}
