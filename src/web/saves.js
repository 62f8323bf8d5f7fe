// What a view shows, kept for each entry of the browser's history. An entry holds only an id, so
// several entries can share one game, and a move never has to touch the history.

import { recall, store } from "./storage.js";

const SAVE_AFTER_MS = 250;
/** Raised when a saved object changes its form, so that a tab open across an upgrade starts anew. */
const FORM = 1;

/** @template Saved plain data */
export class Saves {
  #prefix;
  /** @type {Map<string, Saved>} */
  #memory = new Map();
  /** The ids in storage, the one used last at the end. @type {string[]} */
  #ids;
  /** @type {(() => Saved) | undefined} */
  #pending;

  /** @param {string} view */
  constructor(view) {
    this.#prefix = `taquin ${FORM} ${view} `;
    this.#ids = recall(`${this.#prefix}ids`) ?? [];
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** What the current entry of the history has shown, if anything. */
  resumeEntry() {
    return this.#resume(history.state?.id);
  }

  /** What the view showed last, which the current entry then shares. */
  resumeLatest() {
    return this.#resume(this.#ids.at(-1));
  }

  /**
   * Gives the current entry, or a new one, a save of its own.
   * @param {string} address
   * @param {boolean} isNewEntry
   */
  begin(address, isNewEntry) {
    this.flush();
    const id = `${this.#prefix}${Date.now()} ${Math.random()}`;
    this.#ids.push(id);
    history[isNewEntry ? "pushState" : "replaceState"]({ id }, "", address);
  }

  /** @param {() => Saved} describe called soon, for the save that was begun or resumed last */
  update(describe) {
    if (!this.#pending) setTimeout(() => this.flush(), SAVE_AFTER_MS);
    this.#pending = describe;
  }

  /** Saves at once what is pending. When storage is full, the oldest saves make way. */
  flush() {
    const [id, saved] = [this.#ids.at(-1), this.#pending?.()];
    this.#pending = undefined;
    if (!id || !saved) return;
    this.#memory.set(id, saved);
    while (!(store(id, saved) && store(`${this.#prefix}ids`, this.#ids)) && this.#ids.length > 1) {
      store(this.#ids.shift() ?? "", undefined);
    }
  }

  /**
   * @param {unknown} id
   * @returns {Saved | undefined}
   */
  #resume(id) {
    this.flush();
    if (typeof id !== "string" || !id.startsWith(this.#prefix)) return undefined;
    const saved = this.#memory.get(id) ?? recall(id);
    if (!saved) return undefined;
    this.#ids = [...this.#ids.filter((other) => other !== id), id];
    history.replaceState({ id }, "");
    return saved;
  }
}
