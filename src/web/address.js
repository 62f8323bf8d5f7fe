// The part of the address after "#": a view's name and its fields, as in
// #sliding?board=1,2,3/4,0,5&goal=snail. It never reaches a server's logs.

import { parseJson } from "./json.js";

/** @import { Label, Rows } from "./board.js" */

/** @param {string} hash */
export function readAddress(hash) {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view, fields: new URLSearchParams(query) };
}

/**
 * @param {string} view
 * @param {Record<string, string | undefined>} fields
 */
export function writeAddress(view, fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [
    `${name}=${encodeURIComponent(value).replaceAll("%2C", ",").replaceAll("%2F", "/")}`,
  ]));
  return `#${view}?${pairs.join("&")}`;
}

/**
 * Numbers are written plainly. Other labels go as JSON, in which any character is safe.
 * @param {Rows | Label[] | string} board or a goal's name
 */
export function boardToField(board) {
  if (typeof board === "string") return board;
  if (!board.flat().every((label) => typeof label === "number")) return JSON.stringify(board);
  return board.join(Array.isArray(board[0]) ? "/" : ",");
}

/**
 * @param {string | null} text
 * @returns {Rows | string | undefined} for the service to read
 */
export function boardFromField(text) {
  if (!text) return undefined;
  const list = parseJson(text);
  return Array.isArray(list) ? list : text;
}
