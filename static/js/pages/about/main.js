/** The page for a head teacher. The server has written it; this only prints it. */

import { find } from "../../lib/dom.js";

find("[name=print]").addEventListener("click", () => print());
