/** The badge that names a hand's total. */

import { rankOf } from "./card-face.js";
import { find, setText } from "./dom.js";
import { _ } from "./language.js";

/** @typedef {{total: number, soft: boolean, blackjack?: boolean, bust?: boolean}} Total */

/** @param {Total} hand */
export function totalName({ total, soft, blackjack, bust }) {
  if (blackjack) return _("Blackjack");
  if (bust) return _("Bust");
  return soft ? _("Soft %(total)s", { total }) : _("Hard %(total)s", { total });
}

/**
 * @param {HTMLElement} badge
 * @param {Total} hand
 */
export function showTotal(badge, hand) {
  const kind = hand.blackjack ? "blackjack" : hand.bust ? "bust" : hand.soft ? "soft" : "hard";
  const either = _("%(low)s or %(high)s", { low: hand.total - 10, high: hand.total });
  fill(badge, kind, totalName(hand), kind === "soft" ? either : kind === "bust" ? String(hand.total) : "");
}

/**
 * @param {HTMLElement} badge
 * @param {string} upcard
 */
export function showUpcard(badge, upcard) {
  fill(badge, "upcard", _("Shows %(rank)s", { rank: rankOf(upcard) }), "");
}

/** @type {(badge: HTMLElement, kind: string, total: string, note: string) => void} */
function fill(badge, kind, total, note) {
  badge.dataset.kind = kind;
  setText(find(".badge-total", badge), total);
  setText(find(".badge-note", badge), note);
}
