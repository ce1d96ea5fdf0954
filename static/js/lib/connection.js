/** A page's socket. It reconnects by itself, and keeps no request to be carried out long after it was made. */

import { _ } from "./language.js";
import { onWaking, WatchedSocket } from "./socket.js";
import { whileWaiting } from "./waiting.js";

/** @typedef {"online" | "offline" | "gone"} Link */
/** @typedef {{type: "refused", ack: string, code: "offline", message: string}} Unreached */
/** @typedef {{text: string, madeAt: number, sent: boolean, mayRetry: boolean}} Request */

const RETRY_MS = [200, 500, 1000, 2000];
const PATIENCE_MS = 6000;
const NAP_MS = 10_000;

/**
 * @template {object} Message all that the server sends
 * @template {Message} Reply the part of it that answers a request, and carries its id as `ack`
 */
export class Connection {
  /** @type {WatchedSocket | null} */
  #socket = null;
  /** @type {Map<string, Request & {resolve: (reply: Reply | Unreached) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  /** @type {Link | null} */
  #link = null;

  /**
   * @param {{socket: string, page: string}} paths the page is one that answers 403 or 404 once the socket is gone
   * @param {(message: Message) => void} onMessage
   * @param {(link: Link) => void} onLink
   * @param {{nowOrNever?: boolean}} [options] for presses that act on others. Each goes out only once the line has
   *   proved to be alive, since a dead one may deliver it when it revives, and none is ever sent again.
   */
  constructor(paths, onMessage, onLink, { nowOrNever = false } = {}) {
    this.nowOrNever = nowOrNever;
    this.paths = paths;
    this.onMessage = onMessage;
    this.onLink = onLink;
    onWaking(() => this.#socket || this.#open());
    this.#open();
  }

  /**
   * A request that a dropped line catches is sent again if the first try to reconnect works, and is refused if not.
   * The server plays an id only once, which is what makes sending it again safe.
   * @param {object} request
   * @returns {Promise<Reply | Unreached>}
   */
  send(request) {
    // crypto.randomUUID is withheld from a phone on plain HTTP.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
    if (this.#link && this.#link !== "online") return Promise.resolve(unreached(id, false));
    const reply = new Promise((resolve) => {
      const text = JSON.stringify({ id, ...request });
      this.#unanswered.set(id, { text, madeAt: Date.now(), sent: false, mayRetry: !this.nowOrNever, resolve });
      if (!this.#socket?.isOpen) return;
      if (this.nowOrNever) this.#socket.send("ping");
      else this.#sendUnanswered(({ sent }) => !sent);
      // Pressing again and again must not put off the news that the line is dead.
      if (this.#unanswered.size === 1) this.#expectAnswer();
    });
    return whileWaiting(reply);
  }

  /** @param {(request: Request) => boolean} isDue */
  #sendUnanswered(isDue) {
    // Timers stand still while a device sleeps.
    this.#giveUp(({ madeAt }) => Date.now() - madeAt > NAP_MS);
    for (const request of [...this.#unanswered.values()].filter(isDue)) {
      this.#socket?.send(request.text);
      request.sent = true;
    }
  }

  /** @param {(request: Request) => boolean} isLost */
  #giveUp(isLost) {
    for (const [id, request] of this.#unanswered) {
      if (!isLost(request)) continue;
      request.resolve(unreached(id, request.sent));
      this.#unanswered.delete(id);
    }
  }

  #open() {
    this.#close();
    this.#socket = new WatchedSocket(this.paths.socket, {
      onOpen: () => this.#sendUnanswered(() => true),
      onMessage: (message) => this.#receive(message),
      onBusy: () => (this.#unanswered.size || this.#link !== "online") && this.#expectAnswer(),
      onLost: (woke) => (woke ? this.#open() : this.#retry()),
    });
    this.#expectAnswer();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#failures = 0;
    this.#report("online");
    if ("type" in message && message.type === "pong") this.#sendUnanswered(({ sent }) => !sent);
    else this.onMessage(message);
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

  /** Someone who has pressed a button is told of a dead line sooner than its missing beats would tell. */
  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.close();
    this.#socket = null;
    this.#giveUp(({ mayRetry }) => !mayRetry);
    for (const request of this.#unanswered.values()) request.mayRetry = false;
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

/** @type {(ack: string, sent: boolean) => Unreached} */
function unreached(ack, sent) {
  const message = sent
    ? _("No reply came. Check whether that worked, since it will not be sent again.")
    : _("There was no connection, so that did nothing. Try again once it is back.");
  return { type: "refused", ack, code: "offline", message };
}
