// Draws a board as elements. The cells stay in reading order, which is what a screen reader
// follows; a tile that changes cell is animated from where it was.

import { fill, make } from "./dom.js";
import { drawPiece, isWholePicture } from "./piece.js";

/** @import { Board, Label } from "./board.js" */

/** Longer labels wrap instead of shrinking. */
const MAX_LABEL_WIDTH = 8;
/** The pieces of an image have so many pixels along the board's longer side. */
const IMAGE_PX = 1200;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The width of the widest label, in digits of an element's font.
 * @param {HTMLElement} element
 * @param {Label[]} labels
 */
function widestLabel(element, labels) {
  const context = make("canvas").getContext("2d");
  if (!context) return MAX_LABEL_WIDTH;
  context.font = `700 100px ${getComputedStyle(element).fontFamily}`;
  return Math.max(...labels.map((label) => context.measureText(String(label)).width)) / context.measureText("0").width;
}

export class TileGrid {
  #board;
  #image;
  #cells;
  /** The cell in which each tile was last drawn. @type {number[]} */
  #drawnCells = [];

  /**
   * @param {HTMLElement} element
   * @param {Board} board
   * @param {ImageBitmap} [image]
   */
  constructor(element, board, image) {
    this.#board = board;
    this.#image = image;
    this.#cells = board.tiles.map(() =>
      make("div", { class: "cell", role: "gridcell" }, make("div", { class: "tile" })));
    const rows = board.goalRows.map((_, row) => make("div", { class: "row", role: "row" },
      ...this.#cells.slice(row * board.width, (row + 1) * board.width)));
    const widest = widestLabel(element, board.labels);
    element.style.setProperty("--label-width", String(Math.min(widest, MAX_LABEL_WIDTH)));
    element.setAttribute("role", "grid");
    fill(element, ...rows);
  }

  /**
   * @param {number[]} markedCells
   * @param {number} slideMs
   */
  draw(markedCells, slideMs) {
    const isWhole = this.#image !== undefined && isWholePicture(this.#board);
    const blankColumn = this.#board.columnOf(this.#board.tiles.indexOf(this.#board.blank));
    this.#board.tiles.forEach((tile, cell) => {
      const { classList } = this.#cells[cell];
      classList.toggle("marked", markedCells.includes(cell));
      classList.toggle("movable", this.#board.canSlide(cell));
      classList.toggle("upright", this.#board.columnOf(cell) === blankColumn);
      classList.toggle("whole", isWhole);
      const from = this.#drawnCells[tile];
      if (from === cell) return;
      this.#drawnCells[tile] = cell;
      this.#paint(cell);
      if (from !== undefined && tile !== this.#board.blank) this.#slide(from, cell, slideMs);
    });
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} -1 outside the cells
   */
  cellAt({ target }) {
    return this.#cells.findIndex((cell) => target instanceof Node && cell.contains(target));
  }

  close() {}

  /** @param {number} cell */
  #paint(cell) {
    const element = this.#cells[cell];
    const isBlank = this.#board.tiles[cell] === this.#board.blank;
    const label = isBlank ? "" : String(this.#board.labelAt(cell));
    const distance = this.#board.distanceAt(cell);
    element.classList.toggle("blank", isBlank);
    element.style.setProperty("--heat", this.#board.heatAt(cell).toFixed(2));
    element.title = distance > 0 ? `${label}, ${distance} from its place` : label;
    element.ariaLabel = isBlank ? "blank" : element.title;
    const piece = this.#pieceAt(cell);
    fill(element.children[0], piece, piece && label ? make("small", {}, label) : label);
  }

  /** @param {number} cell */
  #pieceAt(cell) {
    const board = this.#board;
    if (!this.#image || board.homeOf(cell) === undefined) return undefined;
    const side = Math.ceil(IMAGE_PX / Math.max(board.width, board.height));
    const canvas = make("canvas", { width: String(side), height: String(side) });
    const context = canvas.getContext("2d");
    if (context) drawPiece(context, this.#image, board, cell, [0, 0, side]);
    return canvas;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} duration
   */
  #slide(from, to, duration) {
    if (duration === 0 || REDUCED_MOTION.matches) return;
    const right = this.#board.columnOf(from) - this.#board.columnOf(to);
    const down = this.#board.rowOf(from) - this.#board.rowOf(to);
    const translate = [`calc(var(--cell) * ${right}) calc(var(--cell) * ${down})`, "0 0"];
    this.#cells[to].children[0].animate({ translate }, { duration, easing: "ease-out" });
  }
}
