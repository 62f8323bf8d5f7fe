// Parses JSON without rounding a long label.

/** A string, or a number that may be too long for a double. */
const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g;

/**
 * Whole numbers that would be rounded come out as strings, which the service reads as the same label.
 * @param {string} text
 * @param {(key: string, value: any) => unknown} [reviver]
 * @returns {any} undefined unless the text is JSON
 */
export function parseJson(text, reviver) {
  try {
    return JSON.parse(/\d{16}/.test(text)
      ? text.replace(STRING_OR_LONG_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`))
      : text, reviver);
  } catch {
    return undefined;
  }
}
