/** The student's way into a room or a class. */

import { watchMembers } from "../../components/classes/sign-in-watch.js";
import { setUpEntryForms } from "../../components/entry-form.js";
import { find } from "../../lib/dom.js";

// A slip's link holds a personal code, which the next student must not find by Back or a reload.
if ("isPersonal" in find("#entry").dataset) history.replaceState(null, "", "/join");
setUpEntryForms(document.body);
watchMembers(find("main"));
