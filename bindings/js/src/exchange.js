// Requests and replies as JSON, which is how they pass to and from the worker.

import { parseJson } from "./json.js";

export class TaquinError extends Error {
  name = "TaquinError";

  /**
   * @param {string} message
   * @param {import("./types.js").ErrorCode} code
   * @param {string} [field]
   */
  constructor(message, code, field) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/**
 * By itself, JSON.stringify makes an object of a typed array, and throws on a BigInt. It makes null
 * of NaN, Infinity and a function, and in a board null is the blank.
 * @param {string} field
 * @param {unknown} value
 */
function asJson(field, value) {
  if (ArrayBuffer.isView(value) && Symbol.iterator in value) return [.../** @type {Iterable<unknown>} */ (value)];
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  const isLost = typeof value === "number" ? !Number.isFinite(value) : ["function", "symbol"].includes(typeof value);
  if (!isLost) return value;
  const shown = typeof value === "number" ? value : `a ${typeof value}`;
  throw new TaquinError(`'${field}' cannot hold ${shown}`, "invalid_field", field);
}

/** @param {unknown} request */
export function writeRequest(request) {
  if (typeof request !== "object" || request === null || Array.isArray(request)) {
    throw new TaquinError("a request must be an object, such as { board: \"1 2/3 0\" }", "invalid_json");
  }
  let field = "";
  return JSON.stringify(request, function (key, value) {
    if (this === request) field = key;
    return asJson(field, value);
  });
}

/**
 * Throws if the text is a refusal.
 * @param {string} json
 */
export function readReply(json) {
  const reply = parseJson(json);
  if (reply.error) throw new TaquinError(reply.error.detail, reply.error.code, reply.error.field);
  return reply;
}
