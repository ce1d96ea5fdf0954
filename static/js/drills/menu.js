/** The list of drills, with the progress made in each. */

import { post } from "../api.js";
import { newCard } from "../card.js";
import { find, findAll } from "../dom.js";
import { showStanding } from "./progress.js";

const page = find(".drill-menu");
const problem = find(".problem[role=alert]");

async function load() {
  try {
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
  fan.append(...(fan.dataset.cards ?? "").split(" ").map((code) => newCard(code === "-" ? null : code)));
}
find(".retry").addEventListener("click", load);
// The Back button may bring the page back as it was before a drill.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
load();
