// The API reference's view. Each entry of the history keeps its own reading position.

import { fill, part } from "./dom.js";
import { Notice } from "./notice.js";
import { pageOf } from "./reference-page.js";
import { Saves } from "./saves.js";
import { Tasks } from "./tasks.js";

/** @typedef {{scrolled: number, unfolded: boolean[]}} Position */

export class ReferenceView {
  #element;
  #notice;
  #tasks;
  /** @type {Saves<Position>} */
  #saves = new Saves("api");
  #isReading = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#element = part(root, "reference");
    this.#notice = new Notice(part(root, "notice"));
    this.#tasks = new Tasks(root);
    addEventListener("scroll", () => this.#notePosition());
    // Following a link makes a new entry before this view hears of it.
    for (const type of ["toggle", "click"]) addEventListener(type, () => this.#notePosition(), true);
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    const route = fields.get("route");
    const position = this.#saves.resumeEntry() ?? (route ? undefined : this.#saves.resumeLatest());
    if (!position) this.#saves.begin(location.hash, false);
    this.#tasks.run({
      notice: this.#notice,
      busyText: "Loading the reference…",
      work: async ({ text }) => {
        if (!this.#element.firstChild) fill(this.#element, ...pageOf(JSON.parse(await text("openapi.json"))));
        if (position) this.#restore(position);
        else this.#goTo(route);
        this.#isReading = true;
        this.#notePosition();
      },
    });
  }

  leave() {
    this.#isReading = false;
    this.#tasks.cancel();
    this.#saves.flush();
  }

  #folds() {
    return [...this.#element.querySelectorAll("details")];
  }

  #notePosition() {
    if (!this.#isReading) return;
    const position = { scrolled: scrollY, unfolded: this.#folds().map(({ open }) => open) };
    this.#saves.update(() => position);
  }

  /** @param {Position} position */
  #restore({ scrolled, unfolded }) {
    this.#folds().forEach((fold, index) => { fold.open = unfolded[index]; });
    scrollTo(0, scrolled);
  }

  /** @param {string | null} route */
  #goTo(route) {
    const card = [...this.#element.querySelectorAll("section")].find(({ dataset }) => dataset.route === route);
    card?.focus({ preventScroll: true });
    card?.scrollIntoView();
  }
}
