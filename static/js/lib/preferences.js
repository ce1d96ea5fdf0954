/** Choices that belong to this browser, not to a seat. */

const KEY = "soft17.preferences";

/** `pace` multiplies the time of every animation. `spots` holds only at the table that it was chosen for. */
export const preferences = { pace: 1, tags: false, keys: true, sounds: false, hinted: false, spots: 1, spots_table: "" };

/** @param {object} choices only those that have changed are written, so another tab's and unknown ones stay */
export function savePreferences(choices) {
  const before = new Map(Object.entries(preferences));
  const changes = Object.fromEntries(Object.entries(choices).filter(([name, value]) => value !== before.get(name)));
  Object.assign(preferences, changes);
  try {
    const { key, stored } = readable(KEY);
    localStorage.setItem(key, JSON.stringify({ ...stored, ...changes }));
  } catch {
    // Where storage is switched off, the choice still lasts as long as the page.
  }
}

/**
 * What cannot be read is left as it is, and the choices are kept beside it.
 * @param {string} key
 * @returns {{key: string, stored: Record<string, unknown>}}
 */
function readable(key) {
  const text = localStorage.getItem(key) ?? "{}";
  try {
    const stored = JSON.parse(text);
    return stored?.constructor === Object ? { key, stored } : readable(`${key}+`);
  } catch {
    return readable(`${key}+`);
  }
}

try {
  const { stored } = readable(KEY);
  for (const [name, usual] of Object.entries(preferences)) {
    if (typeof stored[name] === typeof usual) Object.assign(preferences, { [name]: stored[name] });
  }
} catch {
  // Where storage is switched off, the usual choices hold.
}
