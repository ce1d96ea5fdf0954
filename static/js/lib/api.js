/** Calls the JSON API. */

import { _, language } from "./language.js";
import { whileWaiting } from "./waiting.js";

/** The server understood, and said no. Asking again will not help. */
export class Refusal extends Error {}

/** This browser may not have it, or no longer. */
export class Forbidden extends Error {}

/**
 * @template Answer taken from where the result goes, and unknown if that has no type
 * @param {string} path
 * @param {object} body a file is sent as it is, and anything else as JSON
 * @param {string} [waitingFor] shown if the answer is slow to come
 * @returns {Promise<Answer>} rejects with an Error whose message is fit to show
 */
export const post = (path, body, waitingFor) => whileWaiting(postQuietly(path, body), waitingFor);

/**
 * As `post`, for a part of the page that shows its own waiting.
 * @type {<Answer>(path: string, body: object) => Promise<Answer>}
 */
export async function postQuietly(path, body) {
  let response, answer;
  try {
    response = await fetch(`${path}?lang=${language}`, {
      method: "POST",
      headers: { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new Error(_("The server cannot be reached. Check that it is running, and try again."));
  }
  if (response.status === 403) throw new Forbidden(answer.error.message);
  if (!response.ok) throw new (response.status === 400 ? Refusal : Error)(answer.error.message);
  return answer;
}
