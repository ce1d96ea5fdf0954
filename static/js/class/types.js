/** What a room sends. webapp/classroom/messages.py describes each field. */

/** @import { Action, Lesson, Refused, Step, TrendPoint, View } from "../table/types.js" */

/**
 * @typedef {{name: string, correction: string}} Slip
 * @typedef {{key: string, label: string, right: boolean | null, slip: Slip | null, value: number | null}} Option
 * @typedef {{option: Option, votes: number}} Bar
 * @typedef {{start: number, cards: string[], tags: number[]}} Recount
 * @typedef {{bars: Bar[], reasons: string[], values_are: string | null, commonest_wrong: Bar | null,
 *   recount: Recount | null, chosen: string | null}} Results
 * @typedef {{number: number, kind: string, prompt: string, cards: string[], values: number[] | null,
 *   up: string | null, choices: [string, string][], results: Results | null}} Question
 *
 * @typedef {{cards: string[], values: number[], tags: number[] | null, total: number, soft: boolean,
 *   blackjack: boolean}} Specimen
 * @typedef {{activity: string | null, title: string, points: string[], hands: Specimen[],
 *   link: {label: string, path: string} | null, progress: [number, number | null] | null}} LessonStep
 * @typedef {{view: View, steps: Step[], news?: string | null}} Table
 *
 * @typedef {{student: number, rank: number | null, chips_rank: number | null, rounds: number, decisions: number,
 *   mistakes: number, cost: number, net: number, late: boolean}} Standing
 * @typedef {Standing & {rank: number, chips_rank: number}} OwnStanding
 * @typedef {{rounds: number, open: boolean, lines: [string, Standing][]}} Board
 * @typedef {{cards: string[], up: string, chosen: Action, advised: Action, cost: number}} Mistake
 *
 * @typedef {{kind: string, label: string, cue: number, can_go_back: boolean, may_hurry: boolean,
 *   answers_at_stake: boolean, pace: number | null}} NextStep
 * @typedef {{students: number, answered: number, arrivals: string[], next: NextStep, lesson: Lesson | null,
 *   outlook: {trend: TrendPoint[], full_shoe_edge: number | null} | null}} Front
 * @typedef {{student: number, name: string | null, answered: boolean, score: number, late: boolean,
 *   away: boolean}} RosterLine
 * @typedef {{roster: RosterLine[], notes: string[], outline: [string, number][], so_far: Bar[],
 *   reached: boolean}} Desk
 * @typedef {{origin: string, origins: [string, string][], address: string, qr: string, local_only: boolean}} WayIn
 *
 * @typedef {object} Room
 * @property {"room"} type
 * @property {"waiting" | "running" | "ended"} phase
 * @property {Record<string, boolean>} switches
 * @property {{key: string, title: string, place: number | null, on_show: boolean} | null} plan
 * @property {LessonStep | null} step
 * @property {Table | null} table
 * @property {Question | null} question
 * @property {Board | null} board
 * @property {Front | null} front
 * @property {Desk | null} console
 *
 * @typedef {Table & {turn: number, rounds: number, net: number, standing: OwnStanding | null,
 *   mistakes: Mistake[]}} OwnTable
 * @typedef {{asked: number, before: number, after: number}} Gain
 * @typedef {{type: "you", name: string, score: number, out_of: number, question?: number, answer?: string,
 *   slip?: Slip, table?: OwnTable, checks?: [string, Gain][], ack?: string}} You
 *
 * @typedef {You | Refused | {type: "done", ack: string}} Reply
 * @typedef {Room | Reply | {type: "gone"}} Message
 * @typedef {(request: object) => Promise<Reply>} Send
 * @typedef {{action: string, [field: string]: unknown}} Direction
 * @typedef {(request: Direction) => Promise<boolean>} Direct false if it was refused or not sent
 */

export {};
