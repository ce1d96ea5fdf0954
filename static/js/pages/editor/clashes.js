/** Where two tabs changed the same thing, shows both versions until the teacher has chosen. */

import { watcher } from "../../lib/changes.js";
import { clone, element, find, findAll, handOverFocus } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { titleOf, valuesIn } from "./pending.js";
import { inWords, paragraphs } from "./reading.js";

/** @import { EditorPage } from "webapp/web/pages/lessons/editor.py" */
/** @import { Draft } from "./draft.js" */
/** @import { Pending } from "./pending.js" */

/**
 * @param {HTMLElement} place
 * @param {Draft} draft
 * @param {EditorPage} start
 * @param {HTMLElement} heir gets the focus once a choice is made
 * @returns {() => void} draws them
 */
export function setUpClashes(place, draft, { forms, head_form }, heir) {
  const differs = watcher();

  /** @param {Pending} entry */
  function versions({ change, step }) {
    if (change.type !== "reword") return null;
    const field = (step ? forms[step.type] : head_form).find(({ name }) => name in change.values);
    const theirs = valuesIn(draft.saved, change.step);
    if (!field) return null;
    return { where: step ? [titleOf(step), field.label] : [field.label], mine: inWords(field, change.values), theirs: theirs && inWords(field, theirs) };
  }

  /** @param {Pending} entry */
  function card(entry) {
    const told = versions(entry);
    if (!told) return [];
    const made = clone(told.theirs ? "clash" : "clash-gone");
    find(".muted", made).append(...told.where.flatMap((words) => [" · ", element("bdi", words)]).slice(1));
    const sides = [told.mine, told.theirs ?? []];
    findAll("blockquote", made).forEach((quote, index) => quote.append(...paragraphs(sides[index].length ? sides[index] : [_("(empty)")])));
    pressesOnce(find("[name=mine]", made), () => draft.insist(entry));
    pressesOnce(find("[name=theirs]", made), () => draft.giveUp(entry));
    return [made];
  }

  return () => {
    const clashes = draft.held().filter(({ held }) => held !== "refused");
    if (!differs(clashes.map(versions))) return;
    const isNew = clashes.length > place.children.length;
    handOverFocus(place, heir);
    place.replaceChildren(...clashes.flatMap(card));
    if (isNew) requestAnimationFrame(() => place.scrollIntoView({ block: "nearest" }));
  };
}
