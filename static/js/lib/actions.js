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

/**
 * For sentences that weigh a play, where "No insurance was better" could be read both ways.
 * @type {Record<string, string>}
 */
export const CHOICE_NAMES = { ...ACTION_NAMES, insure: _("Taking insurance"), decline: _("Declining insurance") };
