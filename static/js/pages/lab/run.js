/** Watches one run of an experiment, and finds it again after a dropped line. */

import { WatchedSocket } from "../../lib/socket.js";

/** @import { Message } from "webapp/web/sockets/lab_run.py" */
/** @typedef {Message | {type: "offline"} | {type: "catching-up"}} News */

/** The first million rounds take no time at all, so each report stays this long for the eye to follow. */
const HOLD_MS = 280;
const RETRY_MS = 1500;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Record<string, string>} link the arguments of a link to the lab
 * @param {(news: News) => void} onNews hears nothing after the last report, a failure or a stop
 * @returns {() => void} stops the run
 */
export function startRun(link, onNews) {
  let socket = connect();
  let timer = 0;
  let done = 0;

  function connect() {
    return new WatchedSocket(`/api/page/lab/socket?${new URLSearchParams(link)}`, { onMessage, onLost });
  }

  function stop() {
    clearTimeout(timer);
    socket.close();
  }

  /** @param {boolean} woke */
  function onLost(woke) {
    clearTimeout(timer);
    timer = setTimeout(() => (socket = connect()), woke ? 0 : RETRY_MS);
    onNews({ type: "offline" });
  }

  /** @param {Message} message */
  function onMessage(message) {
    const askForNext = () => socket.send("next");
    const isOld = message.type === "progress" && message.done <= done;
    // With its seed, the link leads to the same figures again.
    if (message.type === "progress" && !isOld) ({ link, done } = message);
    if (message.type === "failed" || (message.type === "progress" && message.done === message.size)) stop();
    // A hidden page's timers may not fire for a minute, and the server would take it to have gone.
    else if (isOld || stillness.matches || document.hidden) askForNext();
    else timer = setTimeout(askForNext, HOLD_MS);
    onNews(isOld ? { type: "catching-up" } : message);
  }

  return stop;
}
