/** Addresses of our own pages. */

/**
 * @param {string} path
 * @param {object} values for its query. Those that are null are left out.
 */
export function link(path, values) {
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}
