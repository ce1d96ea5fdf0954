/** What the lab's socket sends. */

/** @import { Axis, Series } from "../chart.js" */

/**
 * @typedef {"amount" | "count" | "units" | "share" | "edge"} Unit
 * @typedef {Axis & {unit?: Unit}} PlotAxis
 * @typedef {{title: string, x: PlotAxis, y: PlotAxis, series: Series[]}} Plot
 * @typedef {{text: string, value: number | [number, number][] | null, low: number | null, high: number | null,
 *   needs_more_rounds: boolean}} Cell
 * @typedef {{name: string, meaning: string, cells: Cell[]}} Figure
 * @typedef {{plots: Plot[], verdict: string, evidence: string[], answer: number | null, figures: Figure[]}} Findings
 * @typedef {{type: "progress", done: number, size: number, link: Record<string, string>, findings: Findings}} Progress
 * @typedef {Progress | {type: "waiting", place: number} | {type: "shared"} | {type: "failed", message: string}} Message
 * @typedef {Message | {type: "offline"} | {type: "catching-up"}} News
 */

export {};
