/** A page's socket. It reconnects by itself, and sends again whatever has not been answered. */

import { language } from "./language.js";

/** @typedef {"online" | "offline" | "gone"} Link */

const RETRY_MS = [200, 500, 1000, 2000];
const PATIENCE_MS = 6000;
const NAP_MS = 10_000;

/**
 * @template {object} Message all that the server sends
 * @template {Message} Reply the part of it that answers a request, and carries its id as `ack`
 */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (reply: Reply) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  #hiddenAt = Infinity;
  /** @type {Link | null} */
  #link = null;

  /**
   * @param {{socket: string, page: string}} paths the page is one that answers 403 or 404 once the socket is gone
   * @param {(message: Message) => void} onMessage
   * @param {(link: Link) => void} onLink
   */
  constructor(paths, onMessage, onLink) {
    this.paths = paths;
    this.onMessage = onMessage;
    this.onLink = onLink;
    addEventListener("online", () => this.#open());
    document.addEventListener("visibilitychange", () => {
      // After a phone has slept, its line may be dead without a word, and a student would wait on it for ever.
      if (!this.#socket || Date.now() - this.#hiddenAt > NAP_MS) this.#open();
      this.#hiddenAt = document.hidden ? Date.now() : Infinity;
    });
    this.#open();
  }

  /**
   * The server plays an id only once, which is what makes sending it again safe.
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  send(request) {
    // crypto.randomUUID is withheld from a phone on plain HTTP.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
    const text = JSON.stringify({ id, ...request });
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(text);
      this.#expectAnswer();
    }
    return new Promise((resolve) => this.#unanswered.set(id, { text, resolve }));
  }

  #open() {
    this.#close();
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}${this.paths.socket}?lang=${language}`);
    this.#socket = socket;
    socket.onopen = () => this.#unanswered.forEach(({ text }) => socket.send(text));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#expectAnswer();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#failures = 0;
    this.onMessage(message);
    this.#report("online");
    if ("ack" in message && typeof message.ack === "string") {
      this.#unanswered.get(message.ack)?.resolve(/** @type {Reply} */ (message));
      this.#unanswered.delete(message.ack);
    }
    if (this.#unanswered.size) this.#expectAnswer();
    else clearTimeout(this.#timer);
  }

  /** @param {Link} link */
  #report(link) {
    if (link !== this.#link) this.onLink(link);
    this.#link = link;
  }

  /** A line that has died in silence may never report a close. */
  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  async #retry() {
    this.#close();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    if (this.#failures === 1) return this.#report("offline");
    // A browser does not say why a socket was refused, but the page does.
    const page = await fetch(this.paths.page, { method: "HEAD" }).catch(() => null);
    if (this.#failures) this.#report(page?.status === 403 || page?.status === 404 ? "gone" : "offline");
  }
}
