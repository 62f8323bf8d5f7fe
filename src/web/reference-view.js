// The API reference's view. Each entry of the history keeps its own reading position.

import { fill, part } from "./dom.js";
import { Notice } from "./notice.js";
import { pageOf } from "./reference-page.js";
import { ServiceError, readReply } from "./reply.js";
import { Saves } from "./saves.js";
import { Tasks } from "./tasks.js";

/** @typedef {{scrolled: number, unfolded: boolean[], focused?: number}} Position */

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
    for (const type of ["toggle", "click", "focusin"]) addEventListener(type, () => this.#notePosition(), true);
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
        if (!this.#element.firstChild) this.#draw(readReply(await text("openapi.json")));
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

  /** @param {Record<string, unknown>} description */
  #draw(description) {
    if (!description.paths) throw new ServiceError("The server's reply is not a description of its API.", { retryable: true });
    fill(this.#element, ...pageOf(description));
  }

  #focusable() {
    return [...this.#element.querySelectorAll("a, summary, section")].filter((element) => element instanceof HTMLElement);
  }

  #folds() {
    return [...this.#element.querySelectorAll("details")];
  }

  #notePosition() {
    if (!this.#isReading) return;
    const focused = this.#focusable().findIndex((element) => element === document.activeElement);
    const position = { scrolled: scrollY, unfolded: this.#folds().map(({ open }) => open), focused };
    this.#saves.update(() => position);
  }

  /** @param {Position} position */
  #restore({ scrolled, unfolded, focused = -1 }) {
    this.#folds().forEach((fold, index) => { fold.open = unfolded[index]; });
    this.#focusable()[focused]?.focus({ preventScroll: true });
    scrollTo(0, scrolled);
  }

  /** @param {string | null} route */
  #goTo(route) {
    const card = [...this.#element.querySelectorAll("section")].find(({ dataset }) => dataset.route === route);
    card?.querySelector("details")?.setAttribute("open", "");
    card?.focus({ preventScroll: true });
    card?.scrollIntoView();
  }
}
