/** What has been typed or chosen on this page, kept in the tab so that a reload does not lose it. */

/** @type {(slot: string) => string} */
const keyOf = (slot) => `soft17.draft.${slot}${location.pathname}`;

/**
 * @param {string} slot
 * @param {string} about whose it is and what it answers, so that it never turns up for another person or question
 * @param {unknown} value
 */
export function keepDraft(slot, about, value) {
  withStorage((storage) => storage.setItem(keyOf(slot), JSON.stringify({ about, value })));
}

/**
 * @param {string} slot
 * @param {string} about
 * @returns {any} null if there is none
 */
export function readDraft(slot, about) {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(keyOf(slot)) ?? "null"));
  return kept?.about === about ? kept.value : null;
}

/** @param {(storage: Storage) => any} use */
function withStorage(use) {
  // A page in a frame is a preview or a rehearsal, of which nothing is kept.
  if (window !== parent) return null;
  try {
    return use(sessionStorage);
  } catch {
    // Where storage is switched off, a draft still lasts as long as the page.
    return null;
  }
}
