/** Plants faults, to see that the linters catch each, and let the floor's own features pass. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ESLint } from "eslint";
import stylelint from "stylelint";

import { mdn } from "./floor.js";

const eslint = new ESLint({ overrideConfigFile: "lint/eslint.config.js" });
const withESLint = (filePath) => async (code) => (await eslint.lintText(code, { filePath }))[0].errorCount > 0;

const KINDS = [
  {
    refuses: withESLint("static/js/planted.js"),
    faults: [
      "el.checkVisibility();",
      "find('nav')?.showPopover();",
      "cards.toSorted();",
      "Object.groupBy(cards, rank);",
      "Promise.withResolvers();",
      "AbortSignal.any([]);",
      "URL.canParse(link);",
      "new OffscreenCanvas(1, 1);",
      "requestIdleCallback(draw);",
      "window.requestIdleCallback(draw);",
      "el.addEventListener('scrollend', draw);",
      "/(?<=a)b/.test(text);",
      "new RegExp('(?<!a)b');",
      "/[a--b]/v.test(text);",
      "class A { static {} }",
      "import words from './words.json' with { type: 'json' };",
      "crypto.randomUUID();",
      "navigator.clipboard.writeText(link);",
      "navigator.wakeLock.request();",
    ],
    fine: ["cards.at(-1); el.replaceChildren(); dialog.showModal(); Object.hasOwn(a, 'b'); class A { #b = 1; }"],
  },
  {
    refuses: withESLint("static/js/lib/planted.js"),
    faults: ['import "../components/card.js";'],
    fine: ['import "./dom.js";'],
  },
  {
    refuses: withESLint("static/js/components/planted.js"),
    faults: ['import "../pages/table/bet.js";', 'const place = find(".hand");', "let shown;", "listen();"],
    fine: ['import "../lib/dom.js"; export const cardOf = (hand) => find(".card", hand);'],
  },
  {
    refuses: withESLint("static/js/pages/lab/planted.js"),
    faults: ['import "../table/bet.js";', 'document.addEventListener("keydown", press);'],
    fine: ['import "../../components/card.js"; import "./run.js";'],
  },
  {
    refuses: withESLint("templates/planted.html"),
    faults: ["<nav popover></nav>", '<button popovertarget="{{ id }}"></button>', "<search></search>", '<details name="a"></details>'],
    fine: ['<dialog inert translate="no">{% if a %}<input name="a" enterkeyhint="go">{% endif %}</dialog>'],
  },
  {
    refuses: async (code) => (await stylelint.lint({ code, configFile: "lint/stylelint.config.js" })).errored,
    faults: [
      "nav:popover-open { color: red; }",
      "a { b { color: red; } }",
      "a { color: color-mix(in srgb, red, blue); }",
      "a { color: light-dark(red, blue); }",
      "a { grid-template-rows: subgrid; }",
      "a { height: 1lh; }",
      "a { backdrop-filter: blur(1px); }",
      'a::before { content: "a" / ""; }',
      "@media (width < 10em) { a { color: red; } }",
      "@starting-style { a { color: red; } }",
    ],
    fine: ["@container (min-width: 1em) { a:has(b) { height: min(1dvh, 1cqw); overflow: clip; } }"],
  },
];

for (const { refuses, faults, fine } of KINDS) {
  for (const code of faults) test(`refuses ${code}`, async () => assert.ok(await refuses(code)));
  for (const code of fine) test(`allows ${code}`, async () => assert.ok(!(await refuses(code))));
}

test("the notice for old browsers goes away at the very versions that it names", () => {
  const [, condition] = readFileSync("static/css/lib/base.css", "utf8").match(/@supports (.+) \{\s+\.too-old/);
  const features = condition.split(" and ").map((part) => {
    const [, isSelector, name] = part.match(/^(selector)?\(:?([a-z-]+)/);
    return (isSelector ? mdn.css.selectors : mdn.css.properties)[name].__compat.support;
  });
  const first = (browser) => Math.max(...features.map((support) => Number([support[browser]].flat()[0].version_added)));
  assert.deepEqual(["safari_ios", "chrome", "chrome_android", "firefox"].map(first), [16, 109, 109, 121]);
});
