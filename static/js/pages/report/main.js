/** The report's page. The server has written it; this only prints it, or deletes the room. */

import { setUpEntryForms } from "../../components/entry-form.js";
import { find } from "../../lib/dom.js";

setUpEntryForms(document.body);
find("[name=print]").addEventListener("click", () => print());
