// Shows a board in the way that suits its size, and reports the tiles that are pressed.

import { fill } from "./dom.js";
import { TileCanvas } from "./tile-canvas.js";
import { TileGrid } from "./tile-grid.js";

/** @import { Board } from "./board.js" */

const MAX_GRID_SIDE = 16;
/** A press that moves less than this is a tap, whichever way it drifts. */
const MIN_SWIPE_PX = 24;

export class BoardView {
  /** Cut into the tiles of the boards shown from now on. @type {ImageBitmap | undefined} */
  image;
  #element;
  #name;
  /** @type {TileGrid | TileCanvas | undefined} */
  #drawing;

  /**
   * @param {HTMLElement} element
   * @param {string} name for screen readers
   */
  constructor(element, name) {
    this.#element = element;
    this.#name = name;
  }

  /** @param {Board} board */
  show(board) {
    const { width, height } = board;
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#element.ariaLabel = `${this.#name}, ${width} wide and ${height} high`;
    this.clear();
    const Drawing = Math.max(width, height) <= MAX_GRID_SIDE ? TileGrid : TileCanvas;
    this.#drawing = new Drawing(this.#element, board, board.repeatsLabels ? undefined : this.image);
    this.draw([], 0);
  }

  clear() {
    this.#drawing?.close();
    this.#drawing = undefined;
    fill(this.#element);
  }

  /**
   * Catches up with the board.
   * @param {number[]} markedCells
   * @param {number} slideMs
   */
  draw(markedCells, slideMs) {
    this.#drawing?.draw(markedCells, slideMs);
  }

  /**
   * @param {(cell: number, swipeStep?: string) => void} listener `swipeStep` is the blank's step
   *   that would move a tile the way it was dragged. A finger that scrolls is the browser's, and
   *   ends with no pointerup
   */
  onPress(listener) {
    /** @type {{cell: number, x: number, y: number} | undefined} */
    let down;
    /** The click that follows a press must not count again. */
    let isHandled = false;
    this.#element.addEventListener("pointerdown", (event) => {
      down = { cell: this.#drawing?.cellAt(event) ?? -1, x: event.clientX, y: event.clientY };
    });
    this.#element.addEventListener("pointerup", (event) => {
      if (!down || down.cell < 0 || event.button !== 0) return;
      const [right, up] = [event.clientX - down.x, down.y - event.clientY];
      const step = Math.abs(right) > Math.abs(up) ? (right > 0 ? "W" : "E") : (up > 0 ? "S" : "N");
      listener(down.cell, Math.hypot(right, up) < MIN_SWIPE_PX ? undefined : step);
      down = undefined;
      isHandled = true;
    });
    // A screen reader sends a click alone, which counts no presses.
    this.#element.addEventListener("click", (event) => {
      const cell = this.#drawing?.cellAt(event) ?? -1;
      if (cell >= 0 && (!isHandled || event.detail === 0)) listener(cell);
      isHandled = false;
    });
  }
}
