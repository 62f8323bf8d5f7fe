// The line in a card that tells of waiting, of a failure, or of something worth knowing.

import { announce, fill, make, makeButton } from "./dom.js";

export class Notice {
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * @param {"busy" | "error" | "note"} kind
   * @param {string} text
   * @param {{label: string, run: () => void}} [action]
   */
  show(kind, text, action) {
    this.clear();
    this.#element.dataset.kind = kind;
    fill(this.#element, make("p", {}, text), action && makeButton(action.label, action.run));
    this.#element.scrollIntoView({ block: "nearest" });
    announce(text);
  }

  clearBusy() {
    if (this.#element.dataset.kind === "busy") this.clear();
  }

  clear() {
    releaseFocus(this.#element);
    delete this.#element.dataset.kind;
    fill(this.#element);
  }
}

/**
 * Hands the focus to the view's board if it is inside `element`, whose content is about to go.
 * @param {HTMLElement} element
 */
export function releaseFocus(element) {
  if (!element.contains(document.activeElement)) return;
  const board = element.closest(".play")?.querySelector("[data-part=board]");
  if (board instanceof HTMLElement) board.focus({ preventScroll: true });
}
