// The tab's storage, which outlasts a reload. A browser may deny it or run out of it, and the page
// then works from memory.

import { parseJson } from "./json.js";

const STEPS = "NESW";
/** A solution of a large board has millions of steps, so each character holds seven, at two bits each. */
const STEPS_PER_CHARACTER = 7;
const FIRST_CODE = 0x100;
const MIN_PACKED_STEPS = 1000;
const CODES_PER_CALL = 8192;
const DIGITS = Uint8Array.from({ length: 128 }, (_, code) => STEPS.indexOf(String.fromCharCode(code)));

/** @param {Uint16Array} codes */
function textOf(codes) {
  let text = "";
  for (let first = 0; first < codes.length; first += CODES_PER_CALL) {
    text += String.fromCharCode.apply(null, [...codes.subarray(first, first + CODES_PER_CALL)]);
  }
  return text;
}

/** @type {(key: string, value: unknown) => unknown} a replacer for JSON.stringify */
function packSteps(_, value) {
  if (typeof value !== "string" || value.length < MIN_PACKED_STEPS || /[^NESW]/.test(value)) return value;
  const codes = new Uint16Array(Math.ceil(value.length / STEPS_PER_CHARACTER)).fill(FIRST_CODE);
  for (let step = 0; step < value.length; step++) {
    codes[Math.floor(step / STEPS_PER_CHARACTER)] += DIGITS[value.charCodeAt(step)] << 2 * (step % STEPS_PER_CHARACTER);
  }
  return { packedSteps: textOf(codes), count: value.length };
}

/** @type {(key: string, value: any) => unknown} the reviver that undoes packSteps */
function unpackSteps(_, value) {
  if (typeof value?.packedSteps !== "string") return value;
  const codes = new Uint16Array(value.count);
  for (let step = 0; step < codes.length; step++) {
    const digits = value.packedSteps.charCodeAt(Math.floor(step / STEPS_PER_CHARACTER)) - FIRST_CODE;
    codes[step] = STEPS.charCodeAt(digits >> 2 * (step % STEPS_PER_CHARACTER) & 3);
  }
  return textOf(codes);
}

/** @param {unknown} value */
export function encode(value) {
  return JSON.stringify(value, packSteps);
}

/** @param {string} key */
export function recallText(key) {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | undefined} text undefined removes the key
 * @returns {boolean} whether it was stored
 */
export function storeText(key, text) {
  try {
    if (text === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @returns {any} undefined if nothing is stored
 */
export function recall(key) {
  return parseJson(recallText(key) ?? "", unpackSteps);
}

/**
 * @param {string} key
 * @param {unknown} value undefined removes the key
 * @returns {boolean} whether it was stored
 */
export function store(key, value) {
  return storeText(key, encode(value));
}
