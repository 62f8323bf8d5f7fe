// The tab's storage, which outlasts a reload. A browser may deny it or run out of it, and the page
// then works from memory.

import { parseJson } from "./client.js";

/**
 * @param {string} key
 * @returns {any} undefined if nothing is stored
 */
export function recall(key) {
  try {
    return parseJson(sessionStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value undefined removes the key
 * @returns {boolean} whether it was stored
 */
export function store(key, value) {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
