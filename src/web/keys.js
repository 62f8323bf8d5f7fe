// Keyboard shortcuts of a view. Fields keep their own keys, and so does the browser.

/**
 * A letter presses the button that has it as data-key, while the focus is in the view.
 * @param {HTMLElement} root
 * @param {Record<string, () => void>} arrows by key; these also work when nothing has the focus
 */
export function listenForKeys(root, arrows = {}) {
  for (const button of root.querySelectorAll("[data-key]")) {
    button.setAttribute("aria-keyshortcuts", button.getAttribute("data-key") ?? "");
  }
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (root.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest("input, select, textarea")) return;
    if (Object.hasOwn(arrows, key)) {
      arrows[key]();
      event.preventDefault();
    } else if (/^[a-z]$/i.test(key) && root.contains(target)) {
      const button = root.querySelector(`[data-key="${key.toLowerCase()}"]`);
      if (button instanceof HTMLElement) button.click();
    }
  });
}
