/** A room's page in a frame. The page that holds it stands in for its socket: see components/room-frame.js. */

import { findAll } from "../../lib/dom.js";
import { onKeys } from "../../lib/keys.js";

/** @import { Message, Reply } from "webapp/classroom/room/messages.py" */
/** @import { Link } from "../../lib/connection.js" */
/** @import { Send } from "./connection.js" */
/** @typedef {{message: Message} | {link: Link} | {reply: Reply, to: number} | {press: string}} ToFrame */
/** @typedef {{ready: true} | {request: object, number: number} | {press: string}} FromFrame */

/**
 * @param {(message: Message) => void} onMessage
 * @param {(link: Link) => void} onLink
 * @returns {Send}
 */
export function connectToHolder(onMessage, onLink) {
  /** @type {Map<number, (reply: Reply) => void>} */
  const unanswered = new Map();
  let sent = 0;
  const tell = (/** @type {FromFrame} */ news) => parent.postMessage(news, location.origin);

  addEventListener("message", (/** @type {MessageEvent<ToFrame>} */ { source, origin, data }) => {
    if (source !== parent || origin !== location.origin || typeof data !== "object") return;
    if ("message" in data) onMessage(data.message);
    else if ("link" in data) onLink(data.link);
    else if ("press" in data) findAll(`.drive [name=${data.press}]`).at(0)?.click();
    else {
      unanswered.get(data.to)?.(data.reply);
      unanswered.delete(data.to);
    }
  });
  keepToItself();
  if (!document.querySelector(".drive")) onClickerKeys((press) => tell({ press }));
  tell({ ready: true });

  return (request) =>
    new Promise((resolve) => {
      unanswered.set(++sent, resolve);
      tell({ request, number: sent });
    });
}

/**
 * The projector hears only its own keys, so its neighbours pass these on.
 * @param {(button: string) => void} press
 * @param {(focused: Element) => boolean} [onlyIf]
 */
export function onClickerKeys(press, onlyIf) {
  onKeys(["ArrowRight", "PageDown"], () => press("next"), { onlyIf });
  onKeys(["ArrowLeft", "PageUp"], () => press("back"), { onlyIf });
}

/** The page was written to be alone on its screen. Here it moves the focus, and speaks, only while it has the focus. */
function keepToItself() {
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
  const hush = () => findAll("[role=status], [role=alert]").forEach((line) => (line.ariaLive = document.hasFocus() ? null : "off"));
  for (const type of ["focus", "blur"]) addEventListener(type, hush);
  hush();
  for (const link of findAll(".brand")) link.removeAttribute("href");
  document.body.inert = Boolean(frameElement?.hasAttribute("inert"));
}
