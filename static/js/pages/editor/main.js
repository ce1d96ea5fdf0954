/** The lesson editor, and the same page for looking through a built-in lesson. */

import { LessonPreview } from "../../components/lesson-preview.js";
import { setUpSharing } from "../../components/lesson-sharing.js";
import { watcher } from "../../lib/changes.js";
import { find, findAll, setText, showLine } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { setUpArranging } from "./arranging.js";
import { setUpClashes } from "./clashes.js";
import { Draft } from "./draft.js";
import { Form } from "./form.js";
import { minutesOf, StepList } from "./step-list.js";
import { StepPane } from "./step-pane.js";
import { setUpToolbar } from "./toolbar.js";
import { setUpUndoing } from "./undoing.js";

/** @import { EditorPage } from "webapp/web/pages/lessons/editor.py" */

const NOTICE_MS = 6000;

/** @type {EditorPage} */
const start = JSON.parse(find("#editor-start").textContent ?? "");
const page = find(".editor");
const draft = new Draft(start.key, start.lesson, { changed: draw, refused: say });
const { sender } = draft;
const pane = new StepPane(find(".step-pane"), start, draft);
const preview = new LessonPreview(find(".preview-pane"), start.key);
const previewDiffers = watcher();
const editing = start.is_own ? setUpEditing() : undefined;
const list = new StepList(find(".step-list"), { choose, moveTo: editing?.moveTo });
let chosen = location.hash.slice(1);
let chosenPlace = 0;
let noticeTimer = 0;

/** @param {string} id */
function choose(id) {
  chosen = id;
  draw();
}

/** @param {string} words */
function say(words) {
  setText(find(".editor-notice"), words);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText(find(".editor-notice"), ""), NOTICE_MS);
}

/** @type {(step: string | null, field: string) => void} */
function goTo(step, field) {
  if (step) choose(step);
  if (field === "step" && !step) find(".no-steps button").focus();
  else (step ? pane.form : editing?.head)?.focus(field);
}

function draw() {
  const { steps, faults } = draft.lesson;
  // A step that has gone hands over to the one that took its place.
  const step = steps.find(({ id }) => id === chosen) ?? steps[Math.min(chosenPlace, steps.length - 1)];
  [chosen, chosenPlace] = step ? [step.id, steps.indexOf(step)] : ["", 0];
  if (step && location.hash !== `#${chosen}`) history.replaceState(null, "", `#${chosen}`);
  page.classList.toggle("is-empty", !step);
  list.show(steps, chosen, new Set([...faults.map((fault) => fault.step), ...draft.held().map((entry) => entry.step?.id ?? null)]));
  const minutes = steps.reduce((sum, each) => sum + minutesOf(each), 0);
  setText(find(".running-time"), ngettext("About %(count)s minute", "About %(count)s minutes", minutes));
  if (step) pane.show(step);
  editing?.draw();
  // A new step can be drawn once it is saved. If that fails, the preview must not go on showing another.
  const isDue = sender.failure || draft.saved.steps.some(({ id }) => id === chosen);
  if (isDue && previewDiffers([chosen, draft.saved.revision])) preview.show(chosen);
}

function drawSaving() {
  const state = sender.failure || draft.held().length ? "unsaved" : sender.next ? "saving" : "saved";
  find(".saving").dataset.state = state;
  setText(find(".saving"), { saved: _("Saved"), saving: _("Saving…"), unsaved: _("Not saved") }[state]);
  const failure = sender.failure && `${sender.failure} ${_("Your changes are kept in this tab, and are saved as soon as possible.")}`;
  if (find(".unsaved").textContent !== failure) showLine(find(".unsaved"), failure);
}

function setUpEditing() {
  const head = new Form(find(".lesson-head"), start.head_form, null, draft);
  const focusForm = () => pane.form?.focus("prompt", "cards");
  const arranging = setUpArranging(page, draft, start.new_steps, { chosen: () => chosen, choose, focusForm, say });
  const drawUndoing = setUpUndoing(page, draft, { choose, say });
  const drawClashes = setUpClashes(find(".clashes"), draft, start, find(".step-pane h2"));
  for (const type of ["focus", "online"]) addEventListener(type, () => sender.catchUp());
  addEventListener("pageshow", ({ persisted }) => persisted && sender.catchUp());
  addEventListener("pagehide", () => sender.sendLastWords());
  document.addEventListener("visibilitychange", () => (document.hidden ? sender.flush() : sender.catchUp()));
  // eslint-disable-next-line no-restricted-syntax -- iOS skips the question, and does no other harm.
  addEventListener("beforeunload", (event) => {
    // Chrome 109 asks only if it is given a value.
    if (sender.failure || draft.held().length) Object.assign(event, { returnValue: true }).preventDefault();
  });

  function drawEditing() {
    head.draw({ title: _("Name your lesson"), summary: _("What it is about, and who it is for") });
    const title = String(draft.lesson.head.title).trim() || _("Untitled lesson");
    document.title = `${title} · Soft 17`;
    setText(find("h1"), title);
    for (const part of [arranging.draw, drawUndoing, drawClashes, drawSaving]) part();
  }

  return { head, moveTo: arranging.moveTo, draw: drawEditing };
}

setUpSharing(find(".share-place"));
setUpToolbar(page, start.key, draft, { goTo, say });
for (const button of findAll("[data-closes]")) pressesOnce(button, () => button.closest("dialog")?.close());
sender.update();
