/** Puts the page that was asked for back into the address bar, so that a reload tries it again. */

import { find } from "../../lib/dom.js";

history.replaceState(null, "", find("#again").getAttribute("href"));
