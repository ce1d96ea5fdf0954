/**
 * What the server sends. docs/api.md describes each field.
 *
 * @typedef {"bet" | "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | "rebuy"} Action
 * @typedef {"blackjack" | "win" | "push" | "lose" | "bust" | "surrender" | "void"} Outcome
 *
 * @typedef {object} Holding
 * @property {(string | null)[]} cards
 * @property {number[]} values
 * @property {number[] | null} tags
 * @property {number} total
 * @property {boolean} soft
 * @property {boolean} blackjack
 * @property {boolean} bust
 *
 * @typedef {Holding & {bet: number, doubled: boolean, outcome: Outcome | null, net: number | null}} Hand
 * @typedef {Holding & {reasons: string[]}} Dealer
 *
 * @typedef {object} Seat
 * @property {number} chips
 * @property {Hand[]} hands
 * @property {number} last_bet
 * @property {number | null} insurance_price
 * @property {{stake: number, net: number | null} | null} insurance
 * @property {boolean} short_of_insurance
 * @property {boolean} bot
 * @property {boolean} away
 * @property {number} next_bet
 *
 * @typedef {{size: number, left: number, unseen: number, discarded: number, cut: number, number: number}} Shoe
 * @typedef {{running: number, true: number | null}} Count
 *
 * @typedef {{decks: number, reshuffle_below: number, hit_soft_17: boolean, double_on: string,
 *   double_after_split: boolean, max_hands: number, resplit_aces: boolean, hit_split_aces: boolean,
 *   surrender: string, hole_card: string, blackjack_pays: string, min_bet: number, max_bet: number}} Rules
 *
 * @typedef {object} View
 * @property {"betting" | "insurance" | "playing"} phase
 * @property {Action[]} legal
 * @property {Partial<Record<Action, string>>} why_not
 * @property {number} you
 * @property {{seat: number, hand: number} | null} turn
 * @property {number} round
 * @property {Seat[]} seats
 * @property {Dealer} dealer
 * @property {Shoe} shoe
 * @property {Count | null} count
 * @property {Rules} rules
 * @property {boolean} staged
 *
 * @typedef {object} Step
 * @property {string} kind
 * @property {number | null} seat
 * @property {number | null} hand
 * @property {Record<number, Seat | undefined>} seats
 * @property {Dealer | null} dealer
 * @property {Shoe | null} shoe
 * @property {Count | null} count
 *
 * @typedef {{hide_count: boolean, coach: "off" | "after" | "before", standard: "basic" | "exact" | "index",
 *   system: string, count_checks: boolean, ramp: string, unit: number}} Settings
 * @typedef {{type: "state", seq: number, view: View, settings: Settings, steps: Step[], ack?: string,
 *   ask_count?: boolean, count_start?: number, company?: Company}} State
 * @typedef {{names: (string | null)[], host: number | null, turn_seconds: number, awaited: number[],
 *   seconds_left: number | null, offline: number[], timed_out: "bet" | "insurance" | "play" | "seat" | null}} Company
 * @typedef {{type: "refused", ack: string | null, code: string, message: string}} Refused
 * @typedef {{answer: number, running: number, start: number, cards: string[], tags: number[], asked: number,
 *   right: number}} Marking
 * @typedef {State | Refused | {type: "count_checked", ack: string, marking: Marking}} Reply
 *
 * @typedef {object} Lesson
 * @property {number} round
 * @property {string[]} cards
 * @property {number} total
 * @property {boolean} soft
 * @property {boolean} blackjack
 * @property {string} up
 * @property {number} bet
 * @property {Record<string, number>} ev
 * @property {boolean} from_full_shoe
 * @property {number | null} bust_chance
 * @property {Record<string, number> | null} dealer
 * @property {Action} advised
 * @property {string | null} disagreement
 * @property {string[]} reasons
 * @property {boolean} by_index
 * @property {Action | null} chosen
 * @property {"right" | "close" | "better" | "mistake" | null} verdict
 * @property {number} cost
 *
 * @typedef {{advised: number, chosen: number | null, verdict: "right" | "mistake" | null, reason: string}} BetLesson
 * @typedef {{rounds: number, decisions: number, mistakes: number, result: number, worth: number,
 *   mistakes_cost: number, fine_points: number, luck: number}} Summary
 * @typedef {{dealt: number, true_count: number, edge: number | null}} TrendPoint
 * @typedef {{type: "odds", seq: number, advice: Lesson | null, review: Lesson | null, bet: BetLesson | null,
 *   standard: string}} Lessons
 * @typedef {{type: "outlook", seq: number, summary: Summary, full_shoe_edge: number, edge: number | null,
 *   trend: TrendPoint[] | null, ramp_bets: number, ramp_misses: number}} Outlook
 * @typedef {{type: "coach_failed", seq: number}} CoachFailed
 * @typedef {Reply | Lessons | Outlook | CoachFailed} Message
 *
 * @typedef {{you: number, seats: Seat[], dealer: Dealer, shoe: Shoe, count: Count | null}} Scene
 *   What is on the felt at one moment.
 */

export {};
