/** A socket that reports its own death, even a silent one. webapp/web/sockets/pulse.py sends it a beat every 4 s. */

import { language } from "./language.js";

const TICK_MS = 1000;
/** Three beats are missing. */
const SILENCE_MS = 13_000;
/** One beat is missing, which is enough for a page that has just woken. */
const OVERDUE_MS = 6000;
const PROBE_MS = 3000;

/**
 * @typedef {object} Listeners none is called once the line is lost or closed
 * @property {(message: any) => void} onMessage
 * @property {(woke: boolean) => void} onLost `woke` if the device has just woken or come online, when a new line
 *   is likely to work at once
 * @property {() => void} [onOpen]
 * @property {() => void} [onBusy] the server is still working on a request
 */

/** @type {Set<(newNetwork: boolean) => void>} */
const sleepers = new Set();
const wake = (newNetwork = false) => [...sleepers].forEach((sleeper) => sleeper(newNetwork));

addEventListener("online", () => wake(true));
addEventListener("offline", () => wake());
addEventListener("pageshow", ({ persisted }) => persisted && wake());
document.addEventListener("visibilitychange", () => document.hidden || wake());

/** @param {() => void} listener called when the page comes back into view, or the network changes */
export function onWaking(listener) {
  sleepers.add(listener);
}

export class WatchedSocket {
  #socket;
  #listeners;
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #tickedAt = Date.now();
  #heardAt = Date.now();
  #deadline = Date.now() + SILENCE_MS;

  /**
   * @param {string} path with any query
   * @param {Listeners} listeners
   */
  constructor(path, listeners) {
    const address = new URL(path, location.origin.replace(/^http/, "ws"));
    address.searchParams.set("lang", language);
    address.searchParams.set("pulse", "1");
    this.#listeners = listeners;
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => listeners.onOpen?.();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose(false);
    sleepers.add(this.#wake);
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {string} text dropped unless the line is open */
  send(text) {
    if (this.isOpen) this.#socket.send(text);
  }

  close() {
    clearInterval(this.#ticker);
    sleepers.delete(this.#wake);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /** @param {{type: string, busy?: boolean}} message */
  #receive(message) {
    this.#heardAt = Date.now();
    this.#deadline = this.#heardAt + SILENCE_MS;
    if (message.type !== "beat") return this.#listeners.onMessage(message);
    this.send("echo");
    if (message.busy) this.#listeners.onBusy?.();
  }

  /** It goes by the clock, since timers stand still in sleep and may be a minute late in a hidden tab. */
  #tick() {
    const gap = Math.abs(Date.now() - this.#tickedAt);
    this.#tickedAt = Date.now();
    if (gap > OVERDUE_MS) this.#wake(false);
    else if (Date.now() >= this.#deadline) this.#lose(false);
  }

  #wake = (/** @type {boolean} */ newNetwork) => {
    if (newNetwork || Math.abs(Date.now() - this.#heardAt) > OVERDUE_MS) return this.#lose(true);
    if (!this.isOpen) return;
    this.#deadline = Math.min(this.#deadline, Date.now() + PROBE_MS);
    this.send("probe");
  };

  /** @param {boolean} woke */
  #lose(woke) {
    this.close();
    this.#listeners.onLost(woke);
  }
}
