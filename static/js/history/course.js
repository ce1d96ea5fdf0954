/** Chips and accuracy over time. */

import { drawChart } from "../chart.js";
import { find } from "../dom.js";
import { _ } from "../language.js";
import { CHIP, chips, decimal, percent, signedChips } from "../numbers.js";

/** @import { Course, Standing } from "./types.js" */

const SPELLS = 20;
const FEWEST_IN_A_SPELL = 10;

/** @type {(standing: Standing) => number} */
const result = (standing) => standing.chips - standing.bought;

/** @type {(decisions: number, mistakes: number) => number} */
const accuracy = (decisions, mistakes) => 1 - mistakes / decisions;

/** Rounded down, so that only a game without a mistake reads 100%. */
const accuracyText = (/** @type {number} */ share) => percent(Math.floor(share * 1000 + 1e-9) / 1000, 1);

/** @param {Course} course of at least one round */
export function showCourse(course) {
  const [lastRound, now] = course[course.length - 1];
  const figures = {
    rounds: decimal(now.rounds, 0),
    result: signedChips(result(now)),
    chips: chips(now.chips),
    bought: chips(now.bought),
    accuracy: now.decisions ? accuracyText(accuracy(now.decisions, now.mistakes)) : "–",
    cost: chips(Math.round(now.cost)),
  };
  for (const [name, text] of Object.entries(figures)) find(`[data-testid=${name}]`).textContent = text;

  const x = { label: _("Round"), format: (/** @type {number} */ round) => decimal(round, 0), whole: true, min: 0, max: lastRound };
  const results = course.map(([round, standing]) => [round, result(standing) / CHIP]);
  drawChart(find(".result-chart"), {
    title: _("Chips won or lost"),
    x,
    y: { label: _("Chips"), format: (amount) => signedChips(amount * CHIP), zero: true },
    series: [{ kind: "line", name: _("Result"), points: [[0, 0], ...results], dots: "last" }],
  });

  find(".plot.accuracy").hidden = !now.decisions;
  if (!now.decisions) return;
  const graded = course.filter(([, standing]) => standing.decisions);
  const soFar = graded.map(([round, { decisions, mistakes }]) => [round, accuracy(decisions, mistakes)]);
  const spells = bySpell(graded, Math.max(FEWEST_IN_A_SPELL, now.decisions / SPELLS));
  const lowest = Math.min(0.9, ...[...soFar, ...spells].map(([, share]) => share));
  /** @type {import("../chart.js").Series[]} */
  const series = [{ kind: "line", name: _("So far"), points: soFar, dots: "last" }];
  if (spells.length > 1) series.unshift({ kind: "line", name: _("Lately"), points: spells, tone: "soft", dashed: true });
  drawChart(find(".accuracy-chart"), {
    title: _("Accuracy"),
    x,
    y: { label: _("Decisions without a mistake"), format: percent, exact: accuracyText, min: Math.floor(lowest * 10) / 10, max: 1 },
    series,
  });
}

/**
 * The accuracy within each run of at least that many decisions, counted back from the last round.
 * @param {Course} course
 * @param {number} length
 */
function bySpell(course, length) {
  const points = [];
  let [endRound, end] = course[course.length - 1];
  for (const [round, start] of [...course].reverse()) {
    if (end.decisions - start.decisions < length) continue;
    points.unshift([endRound, accuracy(end.decisions - start.decisions, end.mistakes - start.mistakes)]);
    [endRound, end] = [round, start];
  }
  return points;
}
