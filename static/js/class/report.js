/** The report's page. The server has written it; this only prints it, or deletes the room. */

import { find } from "../dom.js";
import "../entry-form.js";

find("[name=print]").addEventListener("click", () => print());
