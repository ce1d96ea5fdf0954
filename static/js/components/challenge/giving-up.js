/** The question before a challenge's shoe is dropped. */

import { _ } from "../../lib/language.js";
import { askFirst } from "../confirm.js";

export const askToGiveUp = () =>
  askFirst({
    question: _("Give up the shoe that you are playing?"),
    detail: _("It gets no scorecard. Your best and your trend stay as they are."),
    yes: _("Give up"),
    no: _("Keep it"),
  });
