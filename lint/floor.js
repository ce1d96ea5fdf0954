/** The oldest browsers that Soft 17 runs on, and what MDN's compatibility data says that they lack. */

import { createRequire } from "node:module";

/** @type {import("@mdn/browser-compat-data").CompatData} */
export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const BROWSERSLIST = ["ios_saf 16.0", "chrome 109"];
const OLDEST = { safari_ios: 16, chrome: 109, chrome_android: 109 };
export const LACKED = "iOS 16.0 or Chrome 109 lacks it.";

/** @import { Identifier } from "@mdn/browser-compat-data" */

/** @param {Identifier} feature */
export function isSupported({ __compat: data }) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [data?.support[browser] ?? []].flat().some((support) => {
      const version = (text) => parseFloat(String(text).replace("≤", ""));
      const isPlain = !support.prefix && !support.alternative_name && !support.flags;
      return isPlain && version(support.version_added) <= oldest && !(version(support.version_removed) <= oldest);
    }),
  );
}

/** @type {(feature: Identifier) => [string, Identifier][]} */
export const partsOf = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");

/**
 * A linter sees a name and not what it belongs to, so a name passes if any feature of that name does.
 * @param {[string, Identifier][]} features
 * @returns {string[]}
 */
export function lacked(features) {
  const had = new Set(features.filter(([, feature]) => isSupported(feature)).map(([name]) => name));
  return [...new Set(features.map(([name]) => name))].filter((name) => !had.has(name));
}
