/** What both of the history's pages do with the server: ask it, link to it, and say when it fails. */

import { post, Refusal } from "../api.js";
import { find, handOverFocus, setText } from "../dom.js";

export const POLL_MS = 1500;
export const tableId = find("main").dataset.table ?? "";
export const query = new URLSearchParams(location.search);

const trouble = find(".trouble");
/** @type {Set<() => Promise<void>>} */
const failed = new Set();

/** @type {(path: string, body?: object) => Promise<any>} */
export const ask = (path, body = {}) => post(`/api/page/history/${path}`, body);

/** @param {string} text */
export const tell = (text) => setText(find(".news"), text);

/**
 * An address with those of the values that are set.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null>} [values] those that are null or false are left out
 */
export function link(path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => value);
  return path + String(new URLSearchParams(given.map(([name, value]) => [name, String(value)]))).replace(/^./, "?$&");
}

/** @type {(number: number, mistakes: boolean) => string} */
export const roundLink = (number, mistakes) => link(`/history/${tableId}/rounds/${number}`, { mistakes });

/** @param {() => Promise<void>} work if it fails, the page says why and offers it again */
export async function attempt(work) {
  try {
    await work();
    failed.delete(work);
    if (!failed.size) handOverFocus(trouble, find("h1"));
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
