/**
 * On a slow line a page is on show before its modules have run. This keeps what is typed and pressed meanwhile,
 * and hands it over once they have. It is no module, so that it runs before anything is drawn.
 */
{
  /** @type {Map<HTMLInputElement, {value: string, checked: boolean}>} in the order of their last change */
  const changed = new Map();
  /** @type {HTMLButtonElement | null} only the last, so that an impatient press acts once */
  let pressed = null;

  /** @param {Event} event */
  const keepField = ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    changed.delete(field);
    changed.set(field, { value: field.value, checked: field.checked });
  };

  /** @param {Event} event Enter in a field comes as a click on its form's button */
  const keepPress = (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, a");
    if (!control) return;
    // A link needs no script, and following one is a change of mind.
    pressed = control instanceof HTMLButtonElement ? control : null;
    if (!pressed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  addEventListener("input", keepField, { capture: true });
  addEventListener("click", keepPress, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("input", keepField, { capture: true });
    removeEventListener("click", keepPress, { capture: true });
    // The modules have filled the fields from the link, over what was typed.
    for (const [field, typed] of changed) Object.assign(field, typed);
    for (const field of changed.keys()) {
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
    if (pressed?.getClientRects().length) pressed.click();
  });

  // The projector's theme, which would flash if it waited for pages/projector/theme.js.
  try {
    document.documentElement.dataset.theme = localStorage.getItem("soft17.theme") ?? "dark";
  } catch {
    // Where storage is switched off, it starts dark.
  }

  // A form with no action is its script's to send. The browser would put the fields, a name among them, in the address.
  addEventListener(
    "submit",
    (event) => /** @type {HTMLFormElement} */ (event.target).hasAttribute("action") || event.preventDefault(),
    { capture: true },
  );
}
