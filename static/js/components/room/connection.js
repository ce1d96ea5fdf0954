/** A room's connection, and the line that says when it is down. */

import { Connection } from "../../lib/connection.js";
import { find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { connectToHolder } from "./framed.js";

/** @import { Message, Reply } from "webapp/classroom/room/messages.py" */
/** @import { Link } from "../../lib/connection.js" */
/** @typedef {(request: object) => Promise<Reply>} Send */

/**
 * @param {HTMLElement} main
 * @param {string} socket
 * @param {(message: Message) => void} onMessage
 * @param {(online: boolean) => void} [onLink]
 * @returns {Send}
 */
export function connect(main, socket, onMessage, onLink) {
  /** @param {Link} link */
  function showLink(link) {
    if (link === "gone") location.reload();
    main.dataset.link = link;
    setText(find(".link-line", main), link === "online" ? "" : _("No connection. Reconnecting…"));
    onLink?.(link === "online");
  }

  if (window !== parent) return connectToHolder(onMessage, showLink);
  /** @type {Connection<Message, Reply>} */
  const connection = new Connection(
    { socket, page: location.pathname },
    // The page's own address says why there is no longer a place here.
    (message) => (message.type === "gone" ? location.reload() : onMessage(message)),
    showLink,
    // A teacher's press that came late would close a question on answers that are still on their way.
    { nowOrNever: !main.classList.contains("student") },
  );
  return (request) => connection.send(request);
}
