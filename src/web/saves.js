// What a view shows, kept for each entry of the browser's history. An entry holds only an id, so
// several entries can share one game, and a move never has to touch the history.

import { encode, recall, recallText, store, storeText } from "./storage.js";

const SAVE_AFTER_MS = 250;
/** The version of the saves' format. Members may be added to it; any other change needs a migration. */
const FORM = 1;
/** Browsers keep about five million characters. One save may take under half, so that others have room. */
const MAX_CHARACTERS = 2_400_000;
/** Only a save of up to this size may take the place of older ones. */
const SMALL_CHARACTERS = 50_000;

/** @template Saved plain data */
export class Saves {
  #prefix;
  /** @type {Map<string, Saved>} */
  #memory = new Map();
  /** The ids in storage, the one used last at the end. @type {string[]} */
  #ids;
  /** @type {(() => Saved) | undefined} */
  #pending;
  #onUnsaved;

  /**
   * @param {string} view
   * @param {() => void} [onUnsaved] called when a save does not fit, and so will not outlast a reload
   */
  constructor(view, onUnsaved) {
    this.#onUnsaved = onUnsaved;
    this.#prefix = `taquin ${FORM} ${view} `;
    this.#ids = recall(`${this.#prefix}ids`) ?? [];
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** What the current entry of the history has shown, if anything. */
  resumeEntry() {
    return this.resume(history.state?.id);
  }

  /** What the view showed last, which the current entry then shares. */
  resumeLatest() {
    return this.resume(this.currentId);
  }

  /**
   * The latest save that passes a test, which the current entry then shares.
   * @param {(saved: Saved) => boolean} test
   */
  resumeMatching(test) {
    return this.resume(this.#ids.findLast((id) => {
      const saved = this.#find(id);
      return saved !== undefined && test(saved);
    }));
  }

  /** The id of the save that was begun or resumed last. */
  get currentId() {
    return this.#ids.at(-1);
  }

  /** Whether the current entry has had a save. */
  get hasEntryId() {
    return String(history.state?.id).startsWith(this.#prefix);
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

  /** Saves at once what is pending. */
  flush() {
    const [id, saved] = [this.currentId, this.#pending?.()];
    this.#pending = undefined;
    if (!id || !saved) return;
    this.#memory.set(id, saved);
    if (this.#write(id, encode(saved))) return;
    // An earlier state of it must not come back as if it were the last.
    store(id, undefined);
    this.#onUnsaved?.();
  }

  /**
   * When the storage is full, a small save takes the place of the oldest ones. No save is removed
   * unless this one then fits.
   * @param {string} id
   * @param {string} text
   */
  #write(id, text) {
    const fits = () => store(`${this.#prefix}ids`, this.#ids) && storeText(id, text);
    if (text.length > MAX_CHARACTERS) return false;
    if (fits()) return true;
    if (text.length > SMALL_CHARACTERS) return false;
    /** @type {Map<string, string | undefined>} */
    const removed = new Map();
    for (const older of this.#ids.slice(0, -1)) {
      removed.set(older, recallText(older));
      store(older, undefined);
      if (fits()) return true;
    }
    for (const [older, olderText] of removed) storeText(older, olderText);
    return false;
  }

  /**
   * @param {string} id
   * @returns {Saved | undefined}
   */
  #find(id) {
    return this.#memory.get(id) ?? recall(id);
  }

  /**
   * The save of that id, which the current entry then shares.
   * @param {unknown} id
   */
  resume(id) {
    this.flush();
    if (typeof id !== "string" || !id.startsWith(this.#prefix)) return undefined;
    const saved = this.#find(id);
    if (!saved) return undefined;
    this.#ids = [...this.#ids.filter((other) => other !== id), id];
    history.replaceState({ id }, "");
    return saved;
  }
}
