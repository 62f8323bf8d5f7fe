// Reads the part of YAML that openapi.yaml keeps to: block mappings and lists, folded text, and
// one-line values that are JSON or plain words.

import { parseJson } from "./client.js";

/** @param {string} line */
const indentOf = (line) => line.search(/\S|$/);

/** @param {string} text */
function readScalar(text) {
  const value = parseJson(text);
  return value === undefined ? text : value;
}

/**
 * Takes the lines that are empty or indented further than `indent`.
 * @param {string[]} lines
 * @param {number} indent
 */
function takeInner(lines, indent) {
  const count = lines.findIndex((line) => line.trim() && indentOf(line) <= indent);
  return lines.splice(0, count < 0 ? lines.length : count);
}

/** @param {string[]} lines */
function fold(lines) {
  return lines.map((line) => line.trim()).join("\n").trim()
    .replace(/\n\n?/g, (breaks) => (breaks.length > 1 ? "\n" : " "));
}

/**
 * @param {string[]} lines of one block, which are used up
 * @returns {any}
 */
function readBlock(lines) {
  /** @type {[string, any][]} */
  const entries = [];
  const items = [];
  for (let line = lines.shift(); line !== undefined; line = lines.shift()) {
    const text = line.trim();
    if (!text || text.startsWith("#")) continue;
    const inner = takeInner(lines, indentOf(line));
    if (text.startsWith("- ")) {
      items.push(readBlock([line.replace("-", " "), ...inner]));
      continue;
    }
    const [, key, rest] = /^("[^"]*"|[^\s:]+):(?: +(.*))?$/.exec(text) ?? [];
    if (key === undefined) return readScalar(text);
    const value = rest === ">-" ? fold(inner) : rest ? readScalar(rest) : readBlock(inner);
    entries.push([String(readScalar(key)), value]);
  }
  return items.length > 0 ? items : Object.fromEntries(entries);
}

/** @param {string} text */
export function readYaml(text) {
  return readBlock(text.split(/\r?\n/));
}
