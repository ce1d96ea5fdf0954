/** A room is sent whole, so each part is drawn only when it differs. That keeps the focus where it is. */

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
