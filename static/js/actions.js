/** The names of the plays. */

import { _ } from "./language.js";

/** @type {Record<string, string>} */
export const ACTION_NAMES = {
  hit: _("Hit"),
  stand: _("Stand"),
  double: _("Double"),
  split: _("Split"),
  surrender: _("Surrender"),
  insure: _("Insure"),
  decline: _("No insurance"),
};
