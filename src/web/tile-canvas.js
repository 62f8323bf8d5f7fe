// Draws a board that has too many cells for an element each. A zoomed board may be larger than any
// canvas, so the canvas sticks to the viewport and holds only the cells in sight.

import { fill, make } from "./dom.js";
import { drawPiece, isWholePicture } from "./piece.js";

/** @import { Board } from "./board.js" */

const SHADE_COUNT = 32;
const MIN_LABELLED_CELL_PX = 17;
const MIN_PARTED_CELL_PX = 6;
const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {string} from as #rrggbb
 * @param {string} to
 * @param {number} share of `to`
 */
function mix(from, to, share) {
  const channels = [1, 3, 5].map((at) => parseInt(from.slice(at, at + 2), 16) * (1 - share)
    + parseInt(to.slice(at, at + 2), 16) * share);
  return `rgb(${channels.map(Math.round).join(" ")})`;
}

export class TileCanvas {
  #element;
  #board;
  #image;
  #canvas = make("canvas");
  /** @type {number[]} */
  #markedCells = [];
  #redraw = () => this.draw(this.#markedCells);
  #resizes = new ResizeObserver(this.#redraw);
  /** The board's corner on the canvas, and a cell's side, in the canvas's pixels. */
  #place = { left: 0, top: 0, side: 0 };

  /**
   * @param {HTMLElement} element whose parent scrolls it
   * @param {Board} board
   * @param {ImageBitmap} [image]
   */
  constructor(element, board, image) {
    this.#element = element;
    this.#board = board;
    this.#image = image;
    element.setAttribute("role", "application");
    fill(element, this.#canvas);
    this.#resizes.observe(element);
    element.parentElement?.addEventListener("scroll", this.#redraw);
    DARK_SCHEME.addEventListener("change", this.#redraw);
  }

  /** @param {number[]} markedCells */
  draw(markedCells) {
    this.#markedCells = markedCells;
    const context = this.#canvas.getContext("2d");
    const [whole, shown] = [this.#element.getBoundingClientRect(), this.#canvas.getBoundingClientRect()];
    if (!context || shown.width === 0) return;
    const cellPx = whole.width / this.#board.width;
    // Whole pixels for each cell keep the lines between them even.
    const side = Math.ceil(cellPx * devicePixelRatio);
    /** @param {number} px */
    const scaled = (px) => Math.round(px * side / cellPx);
    this.#canvas.width = scaled(shown.width);
    this.#canvas.height = scaled(shown.height);
    this.#place = { left: scaled(whole.left - shown.left), top: scaled(whole.top - shown.top), side };
    const isWhole = this.#image !== undefined && isWholePicture(this.#board);
    const cells = this.#cellsInSight(isWhole);
    const tileSide = side - (isWhole || cellPx < MIN_PARTED_CELL_PX ? 0 : Math.ceil(side / 20));
    this.#drawTiles(context, cells, tileSide);
    if (this.#image) {
      for (const cell of cells) drawPiece(context, this.#image, this.#board, cell, [...this.#cornerOf(cell), tileSide]);
    } else if (cellPx >= MIN_LABELLED_CELL_PX) {
      this.#drawLabels(context, cells);
    }
    this.#drawMarks(context);
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} -1 outside the cells
   */
  cellAt(event) {
    if (event.target !== this.#canvas) return -1;
    const { width, height } = this.#board;
    const box = this.#element.getBoundingClientRect();
    const column = Math.floor((event.clientX - box.left) / box.width * width);
    const row = Math.floor((event.clientY - box.top) / box.height * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }

  close() {
    this.#resizes.disconnect();
    this.#element.parentElement?.removeEventListener("scroll", this.#redraw);
    DARK_SCHEME.removeEventListener("change", this.#redraw);
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  #cornerOf(cell) {
    const { left, top, side } = this.#place;
    return [left + this.#board.columnOf(cell) * side, top + this.#board.rowOf(cell) * side];
  }

  /** @param {boolean} hasBlank whether the blank's cell counts too */
  #cellsInSight(hasBlank) {
    const { tiles, blank } = this.#board;
    const [{ side }, { width, height }] = [this.#place, this.#canvas];
    return [...tiles.keys()].filter((cell) => {
      const [x, y] = this.#cornerOf(cell);
      return (hasBlank || tiles[cell] !== blank) && x > -side && y > -side && x < width && y < height;
    });
  }

  /** @param {string} property */
  #style(property) {
    return getComputedStyle(this.#canvas).getPropertyValue(property).trim();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} cells
   * @param {number} tileSide
   */
  #drawTiles(context, cells, tileSide) {
    const [home, far] = [this.#style("--tile-home"), this.#style("--tile-far")];
    /** @type {number[][]} */
    const cellsByShade = Array.from({ length: SHADE_COUNT + 1 }, () => []);
    for (const cell of cells) cellsByShade[Math.round(this.#board.heatAt(cell) * SHADE_COUNT)].push(cell);
    cellsByShade.forEach((shaded, shade) => {
      context.fillStyle = mix(home, far, shade / SHADE_COUNT);
      for (const cell of shaded) context.fillRect(...this.#cornerOf(cell), tileSide, tileSide);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} cells
   */
  #drawLabels(context, cells) {
    const { side } = this.#place;
    context.fillStyle = this.#style("--tile-ink");
    context.font = `${side * 0.42}px ${this.#style("font-family")}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    for (const cell of cells) {
      const [x, y] = this.#cornerOf(cell);
      context.fillText(String(this.#board.labelAt(cell)), x + 0.48 * side, y + 0.5 * side, side * 0.85);
    }
  }

  /**
   * Rings, wide enough to be found among cells of a few pixels.
   * @param {CanvasRenderingContext2D} context
   */
  #drawMarks(context) {
    const { side } = this.#place;
    for (const cell of this.#markedCells) {
      const [x, y] = this.#cornerOf(cell);
      context.beginPath();
      context.arc(x + side / 2, y + side / 2, Math.max(side * 0.75, 9 * devicePixelRatio), 0, 2 * Math.PI);
      for (const [colour, widthPx] of Object.entries({ "--tray": 5, "--mark": 2.5 })) {
        context.strokeStyle = this.#style(colour);
        context.lineWidth = widthPx * devicePixelRatio;
        context.stroke();
      }
    }
  }
}
