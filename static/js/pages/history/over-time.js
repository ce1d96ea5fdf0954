/** Chips and accuracy over time. */

import { drawChart } from "../../components/chart.js";
import { find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, chips, decimal, percent, signedChips } from "../../lib/numbers.js";

/** @import { GameSoFar } from "webapp/history/rounds.py" */
/** @import { OverTime } from "webapp/history/seat_history.py" */

const SPELLS = 20;
const FEWEST_IN_A_SPELL = 10;

/** @type {(standing: GameSoFar) => number} */
const result = (standing) => standing.chips - standing.bought;

/** @type {(decisions: number, mistakes: number) => number} */
const accuracy = (decisions, mistakes) => 1 - mistakes / decisions;

/** Rounded down, so that only a game without a mistake reads 100%. */
const accuracyText = (/** @type {number} */ share) => percent(Math.floor(share * 1000 + 1e-9) / 1000, 1);

/** @param {OverTime} standings of at least one round */
export function showOverTime(standings) {
  const [lastRound, now] = standings[standings.length - 1];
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
  const results = standings.map(([round, standing]) => [round, result(standing) / CHIP]);
  drawChart(find(".result-chart"), {
    title: _("Chips won or lost"),
    x,
    y: { label: _("Chips"), format: (amount) => signedChips(amount * CHIP), zero: true },
    series: [{ kind: "line", name: _("Result"), points: [[0, 0], ...results], dots: "last" }],
  });

  find(".plot.accuracy").hidden = !now.decisions;
  if (!now.decisions) return;
  const graded = standings.filter(([, standing]) => standing.decisions);
  const soFar = graded.map(([round, { decisions, mistakes }]) => [round, accuracy(decisions, mistakes)]);
  const spells = bySpell(graded, Math.max(FEWEST_IN_A_SPELL, now.decisions / SPELLS));
  const lowest = Math.min(0.9, ...[...soFar, ...spells].map(([, share]) => share));
  /** @type {import("../../components/chart.js").Series[]} */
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
 * @param {OverTime} standings
 * @param {number} length
 */
function bySpell(standings, length) {
  const points = [];
  let [endRound, end] = standings[standings.length - 1];
  for (const [round, start] of [...standings].reverse()) {
    if (end.decisions - start.decisions < length) continue;
    points.unshift([endRound, accuracy(end.decisions - start.decisions, end.mistakes - start.mistakes)]);
    [endRound, end] = [round, start];
  }
  return points;
}
