/** What both of the history's pages do with the server: ask it, link to it, and say when it fails. */

import { post, Refusal } from "../lib/api.js";
import { find, handOverFocus, setText } from "../lib/dom.js";
import { link } from "../lib/links.js";

/** @typedef {ReturnType<typeof setUpHistoryPage>} HistoryPage */

export const POLL_MS = 1500;

/** @type {<Answer>(path: string, body?: object) => Promise<Answer>} */
export const ask = (path, body = {}) => post(`/api/page/history/${path}`, body);

/** @param {HTMLElement} main */
export function setUpHistoryPage(main) {
  const tableId = main.dataset.table ?? "";

  const trouble = find(".trouble", main);
  /** @type {Set<() => Promise<void>>} */
  const failed = new Set();

  /** @param {string} text */
  const tell = (text) => setText(find(".news", main), text);

  /** @type {(number: number, mistakes: boolean) => string} */
  const roundLink = (number, mistakes) => link(`/history/${tableId}/rounds/${number}`, { mistakes: mistakes || null });

  /** @param {() => Promise<void>} work if it fails, the page says why and offers it again */
  async function attempt(work) {
    try {
      await work();
      failed.delete(work);
      if (!failed.size) handOverFocus(trouble, find("h1", main));
      trouble.hidden = !failed.size;
    } catch (error) {
      failed.add(work);
      tell("");
      find("span", trouble).textContent = /** @type {Error} */ (error).message;
      find("button", trouble).hidden = error instanceof Refusal;
      trouble.hidden = false;
      trouble.scrollIntoView({ block: "nearest" });
    }
  }

  find("button", trouble).addEventListener("click", () => [...failed].forEach(attempt));

  return { tableId, tell, roundLink, attempt };
}
