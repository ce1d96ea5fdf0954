/** Keeps the screen from going dark. Browsers allow it only over HTTPS, and on the server's own computer. */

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

export function keepAwake() {
  // The browser takes the lock away whenever the page is hidden.
  for (const event of ["visibilitychange", "click", "keydown"]) document.addEventListener(event, hold);
  hold();
}
