// Keeps what the user has chosen in a view's forms over a reload.

import { recall, store } from "./storage.js";

/**
 * Restores the controls that have data-keep, and stores them whenever one changes.
 * @param {HTMLElement} root
 * @param {string} key
 */
export function keepControls(root, key) {
  const controls = [...root.querySelectorAll("[data-keep]")].filter((control) =>
    control instanceof HTMLInputElement || control instanceof HTMLSelectElement || control instanceof HTMLTextAreaElement);
  /** @type {Record<string, string>} by data-part */
  const kept = recall(key) ?? {};
  for (const control of controls) control.value = kept[control.dataset.part ?? ""] ?? control.value;
  const storeAll = () => store(key, Object.fromEntries(controls.map(({ dataset, value }) => [dataset.part, value])));
  for (const type of ["input", "change"]) {
    for (const control of controls) control.addEventListener(type, storeAll);
  }
}
