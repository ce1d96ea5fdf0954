/** The name of a hand's total. */

import { _ } from "./language.js";

/** @typedef {{total: number, soft: boolean, blackjack?: boolean, bust?: boolean}} Total */

/** @param {Total} hand */
export const totalKind = ({ soft, blackjack, bust }) => (blackjack ? "blackjack" : bust ? "bust" : soft ? "soft" : "hard");

/** @param {Total} hand */
export function totalName({ total, soft, blackjack, bust }) {
  if (blackjack) return _("Blackjack");
  if (bust) return _("Bust");
  return soft ? _("Soft %(total)s", { total }) : _("Hard %(total)s", { total });
}
