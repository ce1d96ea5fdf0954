/** gettext for scripts. The server puts the reader's catalogue in the page. */

import { find } from "./dom.js";

/**
 * `plurals` has one digit for each count below 200: the form that it takes.
 * @type {{messages: Record<string, string[] | undefined>, plurals: string}}
 */
const { messages, plurals } = JSON.parse(find("#catalogue").textContent ?? "");

/** @typedef {Record<string, string | number>} Values */

export const language = document.documentElement.lang;

const ungrouped = new Intl.NumberFormat(language, { useGrouping: false });
const grouped = new Intl.NumberFormat(language, { useGrouping: true });
const ANY_MANY = 2;

/** @type {(pattern: string, values: Values) => string} */
const fill = (pattern, values) =>
  pattern.replace(/%\((\w+)\)s|%%/g, (_place, name) => {
    const value = name ? values[name] : "%";
    return typeof value === "number" ? ungrouped.format(value) : value;
  });

/**
 * @param {string} message with `%(name)s` places
 * @param {Values} [values]
 */
export function _(message, values = {}) {
  return fill(messages[message]?.[0] ?? message, values);
}

/**
 * For messages that only English writes alike, such as "Split" the verb and the noun.
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(context, message, values = {}) {
  return fill(messages[`${context}\x04${message}`]?.[0] ?? message, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count which fills `%(count)s`, unless `values` writes it another way
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const whole = Number.isInteger(count) ? Math.abs(count) : ANY_MANY;
  const form = Number(plurals[whole < 100 ? whole : 100 + (whole % 100)]);
  const pattern = messages[one]?.[form] ?? (whole === 1 ? one : many);
  return fill(pattern, { count: grouped.format(count), ...values });
}

/** @type {(items: string[]) => string} "A, B and C" */
export const listed = (items) => new Intl.ListFormat(language).format(items);
