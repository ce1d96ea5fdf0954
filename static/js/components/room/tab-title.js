/** Keeps the room's name in the browser's tab, in each of the room's pages that this browser has open. */

/**
 * @param {string} roomId
 * @returns {(name: string | null) => void} announces a new name
 */
export function setUpTabTitle(roomId) {
  const channel = new BroadcastChannel(`room-name/${roomId}`);
  const rest = document.title.split(" · ").slice(-2);
  const show = (/** @type {string | null} */ name) => (document.title = [...(name ? [name] : []), ...rest].join(" · "));
  channel.addEventListener("message", ({ data }) => show(data));
  return (name) => {
    show(name);
    channel.postMessage(name);
  };
}
