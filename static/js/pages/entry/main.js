/** The pages that open or join a room or a shared table. */

import { setUpEntryForms } from "../../components/entry-form.js";

setUpEntryForms(document.body);
