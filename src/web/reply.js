// What a call to the service gives: a reply, or a failure.

import { parseJson } from "./json.js";

/** A failure whose message is fit to show. */
export class ServiceError extends Error {
  /**
   * @param {string} message
   * @param {{retryable?: boolean, field?: string}} details
   */
  constructor(message, { retryable = false, field = "" } = {}) {
    super(message);
    this.retryable = retryable;
    this.field = field;
  }
}

/**
 * @param {string} text a successful reply's body
 * @returns {any} the reply, as openapi.yaml describes it
 */
export function readReply(text) {
  const reply = parseJson(text);
  if (reply instanceof Object) return reply;
  throw new ServiceError("The server's reply could not be read.", { retryable: true });
}
