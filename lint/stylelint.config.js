/** Holds style sheets to the oldest browsers. */

import { BROWSERSLIST, isSupported, LACKED, lacked, mdn, partsOf } from "./floor.js";

/** These only add polish, or serve printers and other browsers. A page that skips them reads and works the same. */
const HARMLESS = [
  "at-rules.page",
  "properties.break-after",
  "properties.break-before",
  "properties.cursor",
  "properties.forced-color-adjust",
  "properties.resize",
  "properties.print-color-adjust",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
];

// The plugin overlooks nesting, some functions and keywords, and generated content's alternative text.
const below = (feature) => partsOf(feature).flatMap((part) => [part, ...below(part[1])]);
const functions = lacked(below(mdn.css.types));
const keywords = partsOf(mdn.css.properties)
  .filter(([name, property]) => isSupported(property) && !HARMLESS.includes(`properties.${name}`))
  .map(([name, property]) => [name, lacked(partsOf(property)).map((keyword) => new RegExp(`(^|\\s)${keyword}($|\\s)`))]);
const values = Object.fromEntries(keywords);
values.content.push(/\s\/\s/);

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist: BROWSERSLIST, allow: { features: HARMLESS, flagged: false, partialImplementation: true, prefix: false } },
    ],
    "function-disallowed-list": [functions, { message: (name) => `${name}(): ${LACKED}` }],
    "declaration-property-value-disallowed-list": [values, { message: (name, value) => `${name}: ${value}: ${LACKED}` }],
    "max-nesting-depth": [0, { ignore: ["blockless-at-rules"], message: `Nesting: ${LACKED}` }],
  },
};
