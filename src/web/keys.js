// Keyboard shortcuts of a view. Controls keep the keys that they need, and so does the browser.

import { part } from "./dom.js";

const TAKES_LETTERS = "textarea, select, input:not([type=range])";
const TAKES_ARROWS = "textarea, input, select";

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * A character presses the button that has it as data-key. With the board out of sight, arrows scroll.
 * @param {HTMLElement} root
 * @param {Record<string, () => void>} arrows by key
 */
export function listenForKeys(root, arrows = {}) {
  const buttons = new Map([...root.querySelectorAll("button")].flatMap((button) =>
    (button.dataset.key ? [[button.dataset.key, button]] : [])));
  for (const [key, button] of buttons) button.setAttribute("aria-keyshortcuts", key);
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (root.hidden || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const button = buttons.get(key?.toLowerCase());
    if (button && !target.closest(TAKES_LETTERS)) button.click();
    else if (Object.hasOwn(arrows, key) && !target.closest(TAKES_ARROWS) && isInSight(part(root, "viewport"))) arrows[key]();
    else return;
    event.preventDefault();
  });
}
