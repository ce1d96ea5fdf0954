/** Numbers as the reader's language writes them. Amounts arrive in hundredths of a chip. */

import { language } from "./language.js";

export const CHIP = 100;

/** A spreadsheet follows the computer's region, of which the browser's language is a better sign than the page's. */
export function spreadsheetsUseComma() {
  try {
    return (1.5).toLocaleString(navigator.language).includes(",");
  } catch {
    // Some systems give a language that is none, such as "C".
    return false;
  }
}

/** @type {Record<string, Intl.NumberFormat>} Making one costs far more than using it. */
const formats = {};

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} options
 */
function format(value, options) {
  const kept = (formats[JSON.stringify(options)] ??= new Intl.NumberFormat(language, { useGrouping: true, ...options }));
  return kept.format(value).replace("-", "−");
}

/** @type {(digits: number) => Intl.NumberFormatOptions} */
const places = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @type {(value: number, digits: number) => string} */
export const decimal = (value, digits) => format(value, places(digits));

/** @type {(value: number, digits?: number) => string} */
export const signed = (value, digits = 0) => format(value, { ...places(digits), signDisplay: "exceptZero" });

/** A running count or a card's tag, which in one system may end in a half. */
export const countText = (/** @type {number} */ value) => signed(value, Number.isInteger(value) ? 0 : 1);

/** Floored, so that 2.96 never reads as +3. The nudge keeps an exact tenth from falling to the one below. */
export const trueCountText = (/** @type {number} */ value) => signed(Math.floor(10 * value + 1e-9) / 10, 1);

/** @type {(share: number, digits?: number) => string} */
export const percent = (share, digits = 0) => format(share, { ...places(digits), style: "percent" });

/** @type {(share: number, digits?: number) => string} */
export const signedPercent = (share, digits = 2) =>
  format(share, { ...places(digits), style: "percent", signDisplay: "exceptZero" });

/** @type {(amount: number) => string} */
export const chips = (amount) => decimal(amount / CHIP, Math.round(amount) % CHIP ? 2 : 0);

/** @type {(amount: number) => string} */
export const signedChips = (amount) => signed(amount / CHIP, Math.round(amount) % CHIP ? 2 : 0);

/** @type {(decks: number) => string} */
export const decksText = (decks) => decks.toLocaleString(language, { maximumFractionDigits: 2 });
