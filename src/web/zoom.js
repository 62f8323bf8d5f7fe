// Enlarges a board whose cells are too small to read. It then scrolls within its place on the
// stage, and follows the blank.

import { onPress, part, setEnabled } from "./dom.js";

/** @import { Board } from "./board.js" */

/** Smaller cells get the buttons, and zooming stops at about twice this. */
const READABLE_CELL_PX = 30;

export class Zoom {
  #root;
  #viewport;
  #factor = 1;
  /** @type {Board | undefined} */
  #board;

  /** @param {HTMLElement} root the view */
  constructor(root) {
    this.#root = root;
    this.#viewport = part(root, "viewport");
    onPress(root, "zoom-in", () => this.#set(this.#factor * 2));
    onPress(root, "zoom-out", () => this.#set(this.#factor / 2));
    new ResizeObserver(() => this.#offer()).observe(this.#viewport);
  }

  /** @param {Board} board which is on show */
  show(board) {
    this.#board = board;
    this.#set(1);
  }

  /** Scrolls so that the blank and the cells around it are in sight. */
  follow() {
    const board = this.#board;
    if (!board || this.#factor === 1) return;
    const [viewport, cellPx] = [this.#viewport, this.#cellPx()];
    const blank = board.tiles.indexOf(board.blank);
    /** @type {(scrolled: number, place: number, roomPx: number) => number} */
    const nearest = (scrolled, place, roomPx) =>
      Math.min(Math.max(scrolled, (place + 2) * cellPx - roomPx), (place - 1) * cellPx);
    viewport.scrollTo(nearest(viewport.scrollLeft, board.columnOf(blank), viewport.clientWidth),
      nearest(viewport.scrollTop, board.rowOf(blank), viewport.clientHeight));
  }

  #cellPx() {
    return part(this.#root, "board").clientWidth / (this.#board?.width ?? 1);
  }

  /** @param {number} factor */
  #set(factor) {
    this.#factor = factor;
    this.#viewport.style.setProperty("--zoom", String(factor));
    this.#viewport.classList.toggle("zoomed", factor > 1);
    this.#offer();
    this.follow();
  }

  #offer() {
    const mayGrow = this.#board !== undefined && this.#cellPx() < READABLE_CELL_PX;
    part(this.#root, "zoom").hidden = !mayGrow && this.#factor === 1;
    setEnabled(part(this.#root, "zoom-in"), mayGrow);
    setEnabled(part(this.#root, "zoom-out"), this.#factor > 1);
  }
}
