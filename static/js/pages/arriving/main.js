/** The page that a link to a teacher's rooms and lessons opens. */

import { setUpEntryForms } from "../../components/entry-form.js";
import { find } from "../../lib/dom.js";

if (document.querySelector(".arriving form")) setUpEntryForms(find(".arriving"));
