/** Keeps the screen from going dark. Browsers allow it only over HTTPS, and on the server's own computer. */

export function keepAwake() {
  let held = false;

  async function hold() {
    if (held || document.hidden || !("wakeLock" in navigator)) return;
    held = true;
    try {
      const lock = await navigator.wakeLock.request("screen");
      lock.addEventListener("release", () => (held = false));
    } catch {
      // The battery is low, or the browser wants a press first.
      held = false;
    }
  }

  // The browser takes the lock away whenever the page is hidden.
  for (const event of ["visibilitychange", "click", "keyup"]) document.addEventListener(event, hold);
  hold();
}
