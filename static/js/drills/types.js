/** What the server sends. Each scene describes its own question and working. */

/** @import { Rules } from "../table/types.js" */

/** @typedef {{hands: string, system: string, deal: string, pace: string, rounding: string, move_on: boolean}} Options */
/** @typedef {{rules: Rules, options: Options, cells: string, table: string, rounds: number[]}} Setup */
/** @typedef {{total: number, met: number, learnt: number, weak: number, weakest: string[]}} Progress */
/**
 * @typedef {{progress: Progress, best_seconds: number | null, best_is_of_one_deck: boolean,
 *   in_a_row: {right: number, needed: number} | null}} Standing
 */
/** @typedef {Standing & {id: string, prompt: string, hint: string, notice: string | null, why_not?: Record<string, string>}} Asked */
/** @typedef {{verdict: string, headline: string, reasons: string[], working: any}} Marking */

/**
 * @typedef {object} Scene
 * @property {(asked: any) => string} show draws the question, and returns it in words
 * @property {(working: any) => void} reveal
 * @property {(setup: Setup, asked: any) => string[]} suit adapts to the choices, and names those that matter here
 */

export {};
