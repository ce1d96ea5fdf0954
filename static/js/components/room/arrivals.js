/** The names of those who have joined: the latest that fit, and how many more there are. */

import { watcher } from "../../lib/changes.js";
import { element, find } from "../../lib/dom.js";
import { ngettext } from "../../lib/language.js";

/** @import { Front } from "webapp/classroom/room/messages.py" */

/** @param {HTMLElement} lobby */
export function setUpArrivals(lobby) {
  const list = find(".arrivals", lobby);
  const [arrivalsChanged, widthChanged] = [watcher(), watcher()];

  /** @type {Front | null} */
  let latest = null;

  /** @param {Front} front */
  function showArrivals(front) {
    latest = front;
    if (arrivalsChanged([front.arrivals, front.students])) draw();
  }

  function draw() {
    if (!latest) return;
    const { arrivals, students } = latest;
    const names = [...arrivals].reverse().map((name) => element("li", name, { dir: "auto" }));
    list.replaceChildren(...names);
    const overflows = () => list.scrollHeight > list.clientHeight;
    if (!names.length || (names.length === students && !overflows())) return;
    const more = list.appendChild(element("li", "", { className: "more" }));
    do {
      names.pop()?.remove();
      more.textContent = ngettext("and %(count)s more", "and %(count)s more", students - names.length);
    } while (names.length && overflows());
  }

  // Its height follows the list, so that only its width is a reason to draw again.
  new ResizeObserver(([{ contentRect }]) => widthChanged(contentRect.width) && requestAnimationFrame(draw)).observe(lobby);

  return showArrivals;
}
