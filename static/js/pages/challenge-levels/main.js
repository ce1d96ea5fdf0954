/** The challenge's start page. */

import { setUpChallengePage } from "../../components/challenge/page.js";
import { find } from "../../lib/dom.js";

setUpChallengePage(find(".challenge"));
