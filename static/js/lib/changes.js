/** A table or a room is sent whole, so a part is drawn only when it differs. That saves time and keeps the focus. */

/** @returns {(value: unknown) => boolean} whether the value differs from the one before */
export function watcher() {
  /** @type {string | undefined} */
  let last;
  return (value) => {
    const before = last;
    last = JSON.stringify(value ?? null);
    return last !== before;
  };
}
