/** Holds scripts and templates to the oldest browsers, and scripts to the layout of static/js. */

import html from "@html-eslint/eslint-plugin";

import { isSupported, LACKED, lacked, mdn, partsOf } from "./floor.js";

/** Browsers withhold these from a page on plain HTTP. MDN's data does not say so. */
const SECURE_MEMBERS = [
  ...["clipboard", "credentials", "geolocation", "getGamepads", "locks", "mediaDevices", "serviceWorker", "share", "storage"]
    .map((property) => ({ object: "navigator", property })),
  ...["randomUUID", "subtle"].map((property) => ({ object: "crypto", property })),
];
const SECURE_GLOBALS = ["caches", "ClipboardItem", "Notification", "PublicKeyCredential"];
const WITHHELD = "It is withheld on plain HTTP.";

/** Our own objects have fields of these names. */
const OURS = ["hand", "side"];
/** A browser that does not know these does no harm by skipping them. */
const HARMLESS_ATTRIBUTES = ["autocorrect"];

const interfaces = [...partsOf(mdn.api), ...partsOf(mdn.javascript.builtins)];
const members = interfaces
  .filter(([, owner]) => isSupported(owner))
  .flatMap(([object, owner]) => partsOf(owner).map(([name, feature]) => ({ object, name, feature })));

/** MDN marks the DOM's by name. The language's are those that its standard does not put on a prototype. */
const isStatic = ({ object, name, feature }) =>
  name.endsWith("_static") || (object in mdn.javascript.builtins && !/prototype|instances/i.test(feature.__compat?.spec_url ?? "prototype"));
const lackedAmong = (chosen) => lacked(chosen.map(({ name, feature }) => [name, feature]));

const onInstances = lackedAmong(members.filter((member) => !isStatic(member)));
const events = onInstances.filter((name) => name.endsWith("_event")).map((name) => name.replace("_event", ""));
const properties = [
  ...onInstances.filter((name) => !OURS.includes(name)).map((property) => ({ property })),
  ...members
    .filter((member) => isStatic(member) && !isSupported(member.feature))
    .map(({ object, name }) => ({ object, property: name.replace("_static", "") })),
];
const globals = lacked([...interfaces, ...partsOf(mdn.api.Window)]);

const elements = partsOf(mdn.html.elements);
const attributes = [
  { tag: ".*", names: lacked(partsOf(mdn.html.global_attributes)) },
  ...elements.map(([tag, element]) => ({ tag, names: lacked(partsOf(element)) })),
].flatMap(({ tag, names }) => names.filter((name) => !HARMLESS_ATTRIBUTES.includes(name)).map((name) => ({ tag, name })));

const refusedProperties = [
  ...properties.map((each) => ({ ...each, message: LACKED })),
  ...globals.map((property) => ({ object: "window", property, message: LACKED })),
  ...SECURE_MEMBERS.map((each) => ({ ...each, message: WITHHELD })),
];

const refusedSyntax = [
  ...[
    "StaticBlock",
    String.raw`Literal[regex.pattern=/\(\?<[=!]/]`,
    String.raw`[callee.name="RegExp"] :matches(Literal[value=/\(\?<[=!]/], TemplateElement[value.raw=/\(\?<[=!]/])`,
    `:matches([callee.name="addEventListener"], [callee.property.name="addEventListener"]) > Literal[value=/^(${events.join("|")})$/]`,
  ].map((selector) => ({ selector, message: LACKED })),
  {
    selector: ':matches([callee.name="addEventListener"], [callee.object.name=/^(document|window)$/]) > Literal[value="keydown"]',
    message: "Bind the key in lib/keys.js.",
  },
];

/** What would tie a module to one page, or to one use on it. */
const refusedOnLoad = [
  'Program > VariableDeclaration[kind="let"]',
  "Program > ExpressionStatement",
  "Program > VariableDeclaration > * > ArrayExpression[elements.length=0]",
  'CallExpression[callee.name=/^(find|findAll|clone|watcher|pressGuard)$/]:not(:function *, ClassBody *)',
  ':matches([object.name="location"], [object.name="document"][property.name!="createElement"]):not(:function *)',
].map((selector) => ({ selector, message: "Only a page's main.js reads the page or keeps state as it loads." }));

/** Imports run one way: pages > components > lib. */
const refuseImports = (files, regex, message) => ({
  files: [`static/js/${files}`],
  rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
});
const APART = "No page imports another. Move what they share to components/.";

export default [
  refuseImports("lib/**", String.raw`\.\./`, "lib/ imports only itself."),
  refuseImports("components/**", "/pages/", "A component knows no page."),
  refuseImports("pages/*/*", String.raw`^\.\./(?!\.\./(lib|components)/)`, APART),
  refuseImports("pages/*/*/*", String.raw`^\.\./\.\./(?!\.\./(lib|components)/)`, APART),
  {
    files: ["static/**/*.js"],
    // The parser refuses later syntax. What the two browsers lack of this year's is listed below.
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "no-restricted-syntax": ["error", ...refusedSyntax],
      "no-restricted-globals": [
        "error",
        ...globals.map((name) => ({ name, message: LACKED })),
        ...SECURE_GLOBALS.map((name) => ({ name, message: WITHHELD })),
      ],
      "no-restricted-properties": ["error", ...refusedProperties],
    },
  },
  {
    files: ["static/js/{components,pages}/**/*.js"],
    ignores: ["static/js/pages/*/main.js"],
    rules: { "no-restricted-syntax": ["error", ...refusedSyntax, ...refusedOnLoad] },
  },
  {
    // It looks for the wake lock before it asks for one.
    files: ["static/js/components/room/wake-lock.js"],
    rules: { "no-restricted-properties": ["error", ...refusedProperties.filter(({ property }) => property !== "wakeLock")] },
  },
  {
    files: ["templates/**/*.html"],
    plugins: { html },
    language: "html/html",
    languageOptions: { templateEngineSyntax: { "{{": "}}", "{%": "%}", "{#": "#}" } },
    rules: {
      "html/no-restricted-tags": ["error", { tagPatterns: lacked(elements).map((tag) => `^${tag}$`), message: LACKED }],
      "html/no-restricted-attrs": [
        "error",
        ...attributes.map(({ tag, name }) => ({ tagPatterns: [`^${tag}$`], attrPatterns: [`^${name}$`], message: `${name}: ${LACKED}` })),
      ],
    },
  },
];
