/**
 * What the history's routes send. Amounts are in hundredths of a chip.
 *
 * @typedef {{rounds: number, decisions: number, mistakes: number, cost: number, chips: number, bought: number}} Standing
 * @typedef {[round: number, standing: Standing][]} Course
 * @typedef {{hand: string, up: string, decisions: number, mistakes: number, cost: number}} Tally
 * @typedef {{catching_up: [done: number, all: number] | null, rules: Rules, course: Course,
 *   cells: Tally[]}} Overview
 *
 * @typedef {{cards: string[], total: number, soft: boolean, blackjack: boolean, bust: boolean,
 *   outcome: string | null, doubled: boolean}} Held
 * @typedef {{number: number, running_count: number | null, true_count: number | null, bet: number, ramp_bet: number | null,
 *   hands: Held[], dealer: Held, insurance: number, net: number, marks: {verdict: string}[]}} Round
 * @typedef {{rounds: Round[], newer: number | null, older: number | null}} Page
 *
 * @typedef {{view: View, steps: Step[], lesson: Lesson | null, standard: string | null}} Move
 * @typedef {{round: Round, bet: BetLesson | null, moves: Move[], previous: number | null, next: number | null}} Replay
 */

/** @import { BetLesson, Lesson, Rules, Step, View } from "../table/types.js" */

export {};
