/** A challenge's scorecard. */

import { setUpChallengePage } from "../../components/challenge/page.js";
import { setUpCopying } from "../../lib/clipboard.js";
import { find } from "../../lib/dom.js";

function setUpSharing() {
  const link = /** @type {HTMLInputElement} */ (find(".share input"));
  const network = /** @type {HTMLSelectElement} */ (find(".networks select"));

  network.addEventListener("change", () => {
    const { pathname, search } = new URL(link.value);
    link.value = network.value + pathname + search;
  });
  setUpCopying(link, find(".share .copy"), find(".share [role=status]"));
}

// An assigned shoe is not shared.
if (document.querySelector(".share")) setUpSharing();
setUpChallengePage(find(".scorecard"));
