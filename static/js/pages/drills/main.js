/** The list of drills, with the progress made in each. */

import { showStanding } from "../../components/drill-progress.js";
import { Hand } from "../../components/hand.js";
import { post } from "../../lib/api.js";
import { find, findAll } from "../../lib/dom.js";

/** @import { DrillStanding } from "webapp/drills/practice.py" */

const page = find(".drill-menu");
const problem = find(".problem[role=alert]");

async function load() {
  try {
    /** @type {Record<string, DrillStanding | null | undefined>} */
    const standings = await post("/api/page/drills/progress", JSON.parse(page.dataset.setup ?? ""));
    for (const drill of findAll("[data-drill]")) showStanding(drill, standings[drill.dataset.drill ?? ""]);
    problem.hidden = true;
  } catch (error) {
    find("span", problem).textContent = /** @type {Error} */ (error).message;
    problem.hidden = false;
  }
  page.setAttribute("aria-busy", "false");
}

for (const fan of findAll("[data-cards]")) {
  new Hand(fan).lay((fan.dataset.cards ?? "").split(" ").map((code) => (code === "-" ? null : code)));
}
find(".retry").addEventListener("click", load);
// The Back button may bring the page back as it was before a drill.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
load();
