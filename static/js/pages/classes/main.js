/** A class's pages that are only lists and forms. */

import { setUpForms } from "../../components/classes/forms.js";
import { find } from "../../lib/dom.js";

setUpForms(find("main"));
