/** The challenge's start page. */

import { setUpChallengePage } from "../../components/challenge/page.js";
import { checkNumberFields, fillFields, followRuleSets, readFields } from "../../components/form-fields.js";
import { pageOpener } from "../../components/next-page.js";
import { find } from "../../lib/dom.js";

const page = find(".challenge");
const form = find(".own-game form");
const open = pageOpener([find("footer button", form)]);

fillFields(form, { ...JSON.parse(page.dataset.rules ?? ""), system: page.dataset.system });
checkNumberFields(form);
followRuleSets(form);
form.addEventListener("submit", () => {
  const game = Object.fromEntries(Object.entries(readFields(form)).map(([name, value]) => [name, String(value)]));
  open("/api/page/challenge/game", { game }, find("footer .problem", form));
});
setUpChallengePage(page);
