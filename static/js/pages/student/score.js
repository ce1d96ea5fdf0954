/** A student's score, and once the lesson is over, their checks before and after it. */

import { element, find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { You } from "webapp/classroom/room/messages.py" */

/** @param {You} you */
export function showScore({ name, score: right, out_of: asked, checks = [] }) {
  setText(find("[data-testid=own-name]"), name);
  setText(find("[data-testid=score]"), asked ? _("%(right)s of %(asked)s", { right, asked }) : "");
  const gains = checks.map(([plan, gain]) =>
    _("%(plan)s: %(before)s of %(asked)s right in the check before, and %(after)s in the check after.", { plan, ...gain }),
  );
  const lines = asked ? [_("Your right answers: %(right)s of %(asked)s.", { right, asked }), ...gains] : gains;
  find(".final-score").replaceChildren(...lines.map((line) => element("span", `${line} `)));
}
