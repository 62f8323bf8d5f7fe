// Numbers and phrases as the page prints them.

const NUMBER_FORMAT = new Intl.NumberFormat("en");

/** @param {number} value */
export function formatNumber(value) {
  return NUMBER_FORMAT.format(value);
}

/** @param {number} count */
export function countMoves(count) {
  return `${formatNumber(count)} ${count === 1 ? "move" : "moves"}`;
}

/** @param {number} milliseconds */
export function formatDuration(milliseconds) {
  if (milliseconds < 1) return "under 1 ms";
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

/**
 * Makes a sentence of one of the server's messages, which start in lower case.
 * @param {string} message
 */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/**
 * @param {string} text
 * @param {number} maxLength
 */
export function shorten(text, maxLength) {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength).replace(/\p{Surrogate}$/u, "")}…`;
}

/** @param {string | number} text a label, or something that was dropped */
export function brief(text) {
  return shorten(String(text), 24);
}

/**
 * @param {string[]} [ignored] what the service dropped from a text
 * @returns {string} empty if that is nothing
 */
export function describeIgnored(ignored = []) {
  const quoted = ignored.map((text) => `“${brief(text)}”`).join(", ");
  return quoted && `Not read as part of the board: ${quoted}.`;
}
