/** Reads what somebody typed into a field. The page's language decides, never the browser's. */

import { _, language } from "./language.js";
import { CHIP } from "./numbers.js";

/**
 * @typedef {object} Reading
 * @property {number} value NaN unless the text has one meaning
 * @property {string} doubt names the two meanings, if it has two
 */

const PLAIN = new Intl.NumberFormat(language, { useGrouping: false, maximumFractionDigits: 20 });
const OWN_POINT = PLAIN.formatToParts(0.5).find(({ type }) => type === "decimal")?.value;

const UNGROUPED = /^(?<digits>\d*)(?:(?<point>[.,])(?<decimals>\d*))?$/;
const GROUPED = /^(?<digits>[1-9]\d{0,2}(?<mark>[., '])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,](?<decimals>\d*))?$/;
const NO_NUMBER = { value: NaN, doubt: "" };

/** Without thousands' marks, so that it reads back as the same value. */
export const asTyped = (/** @type {number} */ value) => PLAIN.format(value);

/** Without the look-alike signs, wide digits and invisible marks that keyboards and pasting add. */
function plain(/** @type {string} */ typed) {
  // NFKC alone would turn 10² into 102, and an accent into a space.
  const signs = typed.replace(/\p{No}/gu, "?").replace(/[’‘ʼ´`]/g, "'").normalize("NFKC").replace(/[\p{Pd}−]/gu, "-");
  return signs.replace(/\p{Cf}/gu, "").replace(/\s+/g, " ").trim();
}

/** @type {(typed: string, small: number, large: number) => string} */
const doubtAbout = (typed, small, large) =>
  _("%(typed)s could mean %(small)s or %(large)s. Type a whole number, in digits only.", { typed, small, large });

/**
 * Takes 1.000,5 and 1,000.5, 1 000 and 1'000, 2,5 and 2.5, $25 and 25,- in any language. Only the likes of 1.000
 * can be read in two ways. They are decimals in a field that has no room for thousands, or else thousands if the
 * page writes thousands so, or else in doubt.
 * @param {string} typed
 * @param {number} [most] the largest value that the field takes
 * @returns {Reading}
 */
export function readNumber(typed, most = Infinity) {
  const bare = plain(typed).replace(/^\p{Sc} ?| ?\p{Sc}$/u, "").replace(/ ?([.,]) ?(?:-$)?/g, "$1");
  const [, sign, text] = /^([+-]?) ?(.*)$/.exec(bare) ?? [];
  if (!/\d/.test(text)) return NO_NUMBER;
  const [small, large] = [UNGROUPED, GROUPED].map((form) => form.exec(text)?.groups);
  /** @type {(parts: Record<string, string>) => number} Adding 0 turns −0 into 0. */
  const valueOf = ({ digits, decimals = "" }) => Number(`${sign}0${digits.replace(/\D/g, "")}.${decimals}`) + 0;
  if (small && large && most >= 1000 && small.point === OWN_POINT) {
    return { value: NaN, doubt: doubtAbout(sign + text, valueOf(small), valueOf(large)) };
  }
  const parts = most < 1000 ? (small ?? large) : (large ?? small);
  return parts ? { value: valueOf(parts), doubt: "" } : NO_NUMBER;
}

/**
 * Whole chips, in hundredths.
 * @param {string} typed
 * @returns {Reading}
 */
export function readChips(typed) {
  const { value, doubt } = readNumber(typed);
  const isAmount = value >= 0 && Number.isInteger(value) && Number.isSafeInteger(value * CHIP);
  return { value: isAmount ? value * CHIP : NaN, doubt };
}

/** The server reads a ramp as it reads a link, where 1.000 units are always one. They go no higher than a thousand. */
export const doubtInRamp = (/** @type {string} */ typed) => (/: ?1\.000(?!\d)/.test(plain(typed)) ? doubtAbout("1.000", 1, 1000) : "");
