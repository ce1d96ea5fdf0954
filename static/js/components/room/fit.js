/** A teacher's own words may be of any length, so a part of the stage shrinks until it holds them. */

const [SMALLEST, STEP] = [0.5, 0.05];

/**
 * The styles scale by --fit. What is too much even then scrolls.
 * @param {HTMLElement} part
 * @returns {() => void} to call when its words have changed
 */
export function keepFitted(part) {
  const overflows = () => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;

  function fit() {
    part.style.removeProperty("--fit");
    for (let scale = 1; scale > SMALLEST && overflows(); ) part.style.setProperty("--fit", (scale -= STEP).toFixed(2));
    if (overflows()) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const watched of [part, ...part.children]) observer.observe(watched);
  return fit;
}
