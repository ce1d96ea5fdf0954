/** Holds one of a room's real pages at its real size, scaled to fit, and stands in for its socket. */

import { find } from "../lib/dom.js";

/** @import { Message, Reply } from "webapp/classroom/room/messages.py" */
/** @import { Link } from "../lib/connection.js" */
/** @import { FromFrame, ToFrame } from "./room/framed.js" */

export class RoomFrame {
  /** @type {Map<string, ToFrame>} The latest of each kind, for a page that is still loading. */
  #latest = new Map();
  #isReady = false;

  /**
   * @param {HTMLElement} place made by the macro in templates/lessons/rehearsal/frames.html
   * @param {object} [holder]
   * @param {(request: object) => Promise<Reply>} [holder.send] carries out what the page asks for
   * @param {() => void} [holder.onReady]
   * @param {(button: string) => void} [holder.onPress] for a key that was meant for the projector
   */
  constructor(place, { send, onReady, onPress } = {}) {
    this.place = place;
    /** @type {HTMLIFrameElement} */
    this.frame = find("iframe", place);
    const glass = find(".glass", place);
    new ResizeObserver(() => glass.style.setProperty("--scale", String(glass.clientWidth / (this.frame.offsetWidth || 1)))).observe(glass);
    addEventListener("message", async (/** @type {MessageEvent<FromFrame>} */ { source, origin, data }) => {
      if (source !== this.frame.contentWindow || origin !== location.origin || typeof data !== "object") return;
      if ("ready" in data) {
        this.#welcome();
        onReady?.();
      } else if ("press" in data) onPress?.(data.press);
      else if (send) this.#tell({ reply: await send(data.request), to: data.number });
    });
    // Only now, so that its first word cannot be missed.
    this.#load();
  }

  /** @param {Message} message */
  show(message) {
    this.#latest.set(message.type, { message });
    this.#tell({ message });
  }

  /** @param {Link} link */
  showLink(link) {
    this.#latest.set("link", { link });
    this.#tell({ link });
  }

  /** @param {string} press the name of one of the teacher's buttons */
  press(press) {
    this.#tell({ press });
  }

  focus() {
    this.frame.focus({ preventScroll: true });
  }

  /** For another room, of which the page must remember nothing. */
  startAfresh() {
    for (const kind of ["room", "you"]) this.#latest.delete(kind);
    this.#load();
  }

  #load() {
    this.#isReady = false;
    this.place.classList.remove("ready");
    // Setting `src` would add to the browser's history.
    this.frame.contentWindow?.location.replace(this.frame.dataset.address ?? "");
  }

  #welcome() {
    this.#isReady = true;
    this.place.classList.add("ready");
    for (const news of this.#latest.values()) this.#tell(news);
  }

  /** @param {ToFrame} news */
  #tell(news) {
    if (this.#isReady) this.frame.contentWindow?.postMessage(news, location.origin);
  }
}
