/** What a student has been set. */

import { setUpForms } from "../../components/classes/forms.js";
import { watchMembers } from "../../components/classes/sign-in-watch.js";
import { find } from "../../lib/dom.js";

setUpForms(find("main"));
watchMembers(find("main"));
