/** Surrender and the hole card must agree. The one that was chosen last stays, and the other gives way. */

import { find, findAll, setText } from "../../lib/dom.js";

/** @param {HTMLElement} form whose own listeners hear of a choice only once the two agree */
export function avoidClashes(form) {
  for (const note of findAll(".rule-note", form)) {
    const { chosen, other, mends, says } = JSON.parse(note.dataset.clash ?? "");
    const [mine, theirs] = [chosen, other].map((name) => /** @type {HTMLSelectElement} */ (find(`[name=${name}]`, form)));
    form.addEventListener("input", ({ target }) => {
      const mended = target === mine && mends[JSON.parse(mine.value)]?.[JSON.parse(theirs.value)];
      if (mended) theirs.value = JSON.stringify(mended);
      setText(note, mended ? says : "");
    }, { capture: true });
  }
}
