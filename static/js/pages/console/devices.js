/** Handing the console to the teacher's phone, and taking it back from other devices. */

import { askFirst } from "../../components/confirm.js";
import { post } from "../../lib/api.js";
import { find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressGuard } from "../../lib/once.js";

/** @import { PhoneLink } from "webapp/web/pages/teaching.py" */

/**
 * @param {HTMLElement} desk
 * @param {string} roomId
 */
export function setUpDevices(desk, roomId) {
  const [handOver, shutOut] = [find("[name=hand-over]", desk), find("[name=shut-out]", desk)];
  const [place, news] = [find(".hand-over", desk), find(".devices-news", desk)];
  const once = pressGuard((busy) => [handOver, shutOut].forEach((button) => button.setAttribute("aria-disabled", String(busy))));
  let expiry = 0;

  /** @param {PhoneLink} [offer] */
  function show(offer) {
    clearTimeout(expiry);
    place.hidden = !offer;
    handOver.setAttribute("aria-expanded", String(Boolean(offer)));
    find(".qr", place).innerHTML = offer?.qr ?? "";
    setText(find("code", place), offer?.link ?? "");
  }

  async function toggleLink() {
    if (!place.hidden) return show();
    /** @type {PhoneLink} */
    const offer = await post(`/api/page/rooms/${roomId}/key`, {});
    show(offer);
    place.scrollIntoView({ block: "nearest" });
    expiry = setTimeout(withdrawLink, offer.seconds * 1000);
  }

  async function shutOutOthers() {
    const question = _("Shut out other devices?");
    const detail = _("Only this device and the one that opened the room keep the console. Students stay in.");
    if (!(await askFirst({ question, detail, yes: _("Shut them out") }))) return;
    await post(`/api/page/rooms/${roomId}/shut-out`, {});
    show();
    setText(news, _("Other devices are shut out."));
  }

  /** @param {() => Promise<void>} action */
  async function attempt(action) {
    setText(news, "");
    await action().catch((error) => setText(news, error.message));
  }

  /** Once its time is up, or the room has moved to another network. */
  function withdrawLink() {
    if (place.hidden) return;
    show();
    setText(news, _("The link has run out. Press the button for a new one."));
  }

  handOver.addEventListener("click", () => once(() => attempt(toggleLink)));
  shutOut.addEventListener("click", () => once(() => attempt(shutOutOthers)));

  return { withdrawLink };
}
