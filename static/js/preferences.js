/** Choices that belong to this browser, not to a seat. */

const KEY = "soft17.preferences";

/** `pace` multiplies the time of every animation. */
export const preferences = { pace: 1, tags: false, keys: true };

/** @param {object} changes */
export function savePreferences(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Where storage is switched off, the choice still lasts as long as the page.
  }
}

try {
  const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  for (const [name, usual] of Object.entries(preferences)) {
    if (typeof stored[name] === typeof usual) Object.assign(preferences, { [name]: stored[name] });
  }
} catch {
  // What cannot be read leaves the usual choices.
}
