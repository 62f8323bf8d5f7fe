// Spells a request as a command for a POSIX shell.

import { SERVICE_ADDRESS } from "./client.js";

/** Linux refuses an argument of 128 KiB, and a character takes up to three bytes. */
const MAX_ARGUMENT_LENGTH = 40_000;

/** @param {string} word */
function quote(word) {
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} route relative to the service
 * @param {string} [body] without one, the request is a GET
 */
export function curlLine(route, body) {
  const address = quote(new URL(route, SERVICE_ADDRESS).href);
  if (body === undefined) return `curl ${address}`;
  if (body.length <= MAX_ARGUMENT_LENGTH && !body.includes("\n")) return `curl ${address} -d ${quote(body)}`;
  return `curl ${address} --data-binary @- <<'END'\n${body}\nEND`;
}
