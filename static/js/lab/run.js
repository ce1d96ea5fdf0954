/** One run of an experiment, which lasts as long as its socket. */

import { _, language } from "../language.js";

/** @import { Message } from "./types.js" */

/** The first million rounds take no time at all, so each report stays this long for the eye to follow. */
const HOLD_MS = 280;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Record<string, string>} link the arguments of a link to the lab
 * @param {(message: Message) => void} onMessage hears nothing after the last report, a failure or a stop
 * @returns {() => void} stops the run
 */
export function startRun(link, onMessage) {
  const query = new URLSearchParams({ ...link, lang: language });
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/page/lab/socket?${query}`);
  let timer = 0;

  function stop() {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  socket.onmessage = (event) => {
    /** @type {Message} */
    const message = JSON.parse(event.data);
    const askForNext = () => socket.readyState === WebSocket.OPEN && socket.send("next");
    if (message.type === "failed" || (message.type === "progress" && message.done === message.size)) stop();
    // A hidden page's timers may not fire for a minute, and the server would take it to have gone.
    else if (stillness.matches || document.hidden) askForNext();
    else timer = setTimeout(askForNext, HOLD_MS);
    onMessage(message);
  };
  socket.onclose = () =>
    onMessage({ type: "failed", message: _("The server cannot be reached. Check that it is running, and try again.") });
  return stop;
}
