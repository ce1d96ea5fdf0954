/** The names of those who have joined: the latest that fit, and how many more there are. */

import { watcher } from "../changes.js";
import { element, find } from "../dom.js";
import { ngettext } from "../language.js";

/** @import { Front } from "./types.js" */

const list = find(".arrivals");
const [arrivalsChanged, widthChanged] = [watcher(), watcher()];

/** @type {Front | null} */
let latest = null;

/** @param {Front} front */
export function showArrivals(front) {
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
new ResizeObserver(([{ contentRect }]) => widthChanged(contentRect.width) && requestAnimationFrame(draw)).observe(find(".lobby"));
