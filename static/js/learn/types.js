/**
 * What the server sends for a step. webapp/teach/course/screen.py describes each part.
 *
 * @import { Total } from "../badge.js"
 * @import { Step, View } from "../table/types.js"
 *
 * @typedef {{cards: string[], label: string, total: Total | null, values: number[], tags: number[]}} CardRow
 * @typedef {{view: View, steps: Step[], shows: string[]}} Felt
 * @typedef {{text: string, kind: string, spoken: string}} Cell
 * @typedef {{caption: string, heads: string[], rows: [string, Cell[]][]}} Grid
 * @typedef {{caption: string, bars: {label: string, value: number | null, text: string, marked: boolean,
 *   tag: string}[], reach: number[]}} Bars
 * @typedef {{label: string, text: string, operator: string}} Figure
 * @typedef {{rounds: number[], players: number[][], average: number[]}} Fortunes
 * @typedef {{hands: CardRow[], figures: Figure[], grid: Grid | null, bars: Bars | null,
 *   fortunes: Fortunes | null, felt: Felt | null}} Board
 *
 * @typedef {{move: string, label: string, enabled: boolean, used: boolean}} Key
 * @typedef {{kind: "choices" | "keypad" | "table" | "number", keys: Key[]}} Controls
 * @typedef {{lines: string[], verdict: string | null, misconception: {name: string} | null}} Feedback
 * @typedef {{board: Board, prompt: string | null, controls: Controls | null, feedback: Feedback | null,
 *   done: boolean}} Screen
 * @typedef {{step: string, title: string, revision: number, done: string[], can_repeat: boolean,
 *   carried_out: boolean, screen: Screen, notice: string | null}} Reply
 */

export {};
