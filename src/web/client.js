// Calls to the service. Addresses are relative, so the page works under any path prefix.

import { parseJson } from "./json.js";
import { ServiceError } from "./reply.js";
import { sentence } from "./words.js";

const MAX_RETRIES = 2;
const MAX_RETRY_WAIT_S = 10;
/** The service's default time limits. */
const SHORT_LIMIT_MS = 1000;
const LONG_LIMIT_MS = 30_000;
const MARGIN_MS = 7000;
const SLOW_BYTES_PER_MS = 20;

/** What a route is relative to, in a command that calls the service. */
export const SERVICE_ADDRESS = document.baseURI;

/**
 * @param {number} seconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, seconds * 1000);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

/**
 * A proxy's errors are not problem documents, and are reported by their status.
 * @param {number} status
 * @param {string} text
 */
function errorOf(status, text) {
  const problem = parseJson(text);
  const message = typeof problem?.detail === "string"
    ? sentence(problem.detail)
    : `The server answered with HTTP status ${status}.`;
  return new ServiceError(message, {
    retryable: status >= 500 || status === 429,
    field: problem?.field,
  });
}

/**
 * How long to wait for the start of a reply: the request's time limit, the time to send it over a slow
 * link, and a margin.
 * @param {string} route
 * @param {Record<string, unknown>} fields
 * @param {string} body
 */
function patienceMs(route, fields, body) {
  const isLong = route === "scramble" || fields.mode === "optimal";
  const limitMs = Number(fields.time_limit_ms ?? (isLong ? LONG_LIMIT_MS : SHORT_LIMIT_MS));
  return limitMs + body.length / SLOW_BYTES_PER_MS + MARGIN_MS;
}

/**
 * @param {string} route
 * @param {object | undefined} fields
 * @param {AbortSignal} signal
 */
async function exchange(route, fields, signal) {
  const body = JSON.stringify(fields);
  const request = fields && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const impatience = new AbortController();
  const timer = setTimeout(() => impatience.abort(), patienceMs(route, { ...fields }, body ?? ""));
  try {
    const response = await fetch(route, { ...request, signal: AbortSignal.any([signal, impatience.signal]) });
    clearTimeout(timer);
    return { response, text: await response.text() };
  } catch {
    signal.throwIfAborted();
    const message = impatience.signal.aborted ? "The server did not answer in time." : "The server could not be reached.";
    throw new ServiceError(message, { retryable: true });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The body of a successful reply. A server that says when to come back is asked again.
 * @param {string} route
 * @param {object | undefined} fields without any, the request is a GET
 * @param {AbortSignal} signal
 * @param {() => void} onRetry
 */
export async function fetchText(route, fields, signal, onRetry) {
  for (let retries = 0; ; retries++) {
    const { response, text } = await exchange(route, fields, signal);
    signal.throwIfAborted();
    if (response.ok) return text;
    const waitSeconds = Number(response.headers.get("Retry-After") ?? NaN);
    const worthWaiting = waitSeconds <= MAX_RETRY_WAIT_S && retries < MAX_RETRIES;
    if (!worthWaiting) throw errorOf(response.status, text);
    onRetry();
    await pause(waitSeconds, signal);
  }
}
