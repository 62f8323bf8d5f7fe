// Buttons that copy text.

import { announce, onPress, part } from "./dom.js";

const FEEDBACK_MS = 1500;

/**
 * Browsers keep navigator.clipboard from pages served by plain HTTP on a network.
 * @param {string} text
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/**
 * @param {ParentNode} root
 * @param {string} name the button's part
 * @param {() => string} getText
 */
export function copyOnPress(root, name, getText) {
  const button = part(root, name);
  const label = button.textContent;
  onPress(root, name, async () => {
    const outcome = await copy(getText()) ? "Copied" : "Not copied";
    button.textContent = outcome;
    announce(outcome);
    setTimeout(() => { button.textContent = label; }, FEEDBACK_MS);
  });
}
