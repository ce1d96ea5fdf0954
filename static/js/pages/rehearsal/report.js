/** The class's report, under the screens. The server writes the room's own page, and this takes what is read. */

import { element, find, findAll } from "../../lib/dom.js";

/**
 * @param {HTMLElement} main
 * @param {() => Promise<string | null>} fetchPage
 */
export function setUpReport(main, fetchPage) {
  const place = find(".rehearsal-report", main);
  let isWanted = false;

  async function fill() {
    const page = await fetchPage();
    if (!page || !isWanted) return;
    const report = find(".report", new DOMParser().parseFromString(page, "text/html"));
    // There is no room to download, or to delete.
    for (const control of findAll(".on-screen", report)) control.remove();
    const title = find("h1", report);
    title.replaceWith(element("h2", [...title.childNodes], { className: "report-title" }));
    find(".report", place).replaceChildren(...report.children);
    place.hidden = false;
  }

  find("[name=to-report]", main).addEventListener("click", async () => {
    if (place.hidden) await fill();
    place.focus({ preventScroll: true });
    place.scrollIntoView();
  });

  /** @param {boolean} isOver */
  return (isOver) => {
    if (isOver === isWanted) return;
    isWanted = isOver;
    place.hidden = true;
    if (isOver) fill();
  };
}
