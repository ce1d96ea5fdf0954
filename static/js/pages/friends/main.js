/** The page that opens a table for friends. */

import { setUpEntryForms } from "../../components/entry-form.js";
import { setUpLinkedRules } from "../../components/rules/linked.js";
import { find } from "../../lib/dom.js";

setUpEntryForms(document.body);
setUpLinkedRules(find("main"), find("#entry"));
