// Draws a board that has too many cells for an element each.

import { fill, make } from "./dom.js";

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
  #board;
  #canvas = make("canvas");
  /** @type {number[]} */
  #markedCells = [];
  #redraw = () => this.draw(this.#markedCells);
  #resizes = new ResizeObserver(this.#redraw);

  /**
   * @param {HTMLElement} element
   * @param {Board} board
   */
  constructor(element, board) {
    this.#board = board;
    element.setAttribute("role", "application");
    fill(element, this.#canvas);
    this.#resizes.observe(this.#canvas);
    DARK_SCHEME.addEventListener("change", this.#redraw);
  }

  /** @param {number[]} markedCells */
  draw(markedCells) {
    this.#markedCells = markedCells;
    const { width, height } = this.#board;
    const context = this.#canvas.getContext("2d");
    const shownPx = this.#canvas.clientWidth / width;
    if (!context || shownPx === 0) return;
    // Whole pixels for each cell keep the lines between them even.
    const side = Math.ceil(shownPx * devicePixelRatio);
    this.#canvas.width = side * width;
    this.#canvas.height = side * height;
    this.#drawTiles(context, side, shownPx < MIN_PARTED_CELL_PX ? 0 : Math.ceil(side / 20));
    if (shownPx >= MIN_LABELLED_CELL_PX) this.#drawLabels(context, side);
    this.#drawMarks(context, side);
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} -1 outside the cells
   */
  cellAt(event) {
    if (event.target !== this.#canvas) return -1;
    const { width, height } = this.#board;
    const box = this.#canvas.getBoundingClientRect();
    const column = Math.floor((event.clientX - box.left) / box.width * width);
    const row = Math.floor((event.clientY - box.top) / box.height * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }

  close() {
    this.#resizes.disconnect();
    DARK_SCHEME.removeEventListener("change", this.#redraw);
  }

  /** @param {string} property */
  #style(property) {
    return getComputedStyle(this.#canvas).getPropertyValue(property).trim();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} side
   * @param {number} gap
   */
  #drawTiles(context, side, gap) {
    const board = this.#board;
    const [home, far] = [this.#style("--tile-home"), this.#style("--tile-far")];
    /** @type {number[][]} */
    const cellsByShade = Array.from({ length: SHADE_COUNT + 1 }, () => []);
    board.tiles.forEach((tile, cell) => {
      if (tile !== board.blank) cellsByShade[Math.round(board.heatAt(cell) * SHADE_COUNT)].push(cell);
    });
    cellsByShade.forEach((cells, shade) => {
      context.fillStyle = mix(home, far, shade / SHADE_COUNT);
      for (const cell of cells) {
        context.fillRect(board.columnOf(cell) * side, board.rowOf(cell) * side, side - gap, side - gap);
      }
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} side
   */
  #drawLabels(context, side) {
    const board = this.#board;
    context.fillStyle = this.#style("--tile-ink");
    context.font = `${side * 0.42}px ${this.#style("font-family")}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    board.tiles.forEach((tile, cell) => {
      if (tile === board.blank) return;
      const [x, y] = [(board.columnOf(cell) + 0.48) * side, (board.rowOf(cell) + 0.5) * side];
      context.fillText(String(board.labels[tile]), x, y, side * 0.85);
    });
  }

  /**
   * Rings, wide enough to be found among cells of a few pixels.
   * @param {CanvasRenderingContext2D} context
   * @param {number} side
   */
  #drawMarks(context, side) {
    for (const cell of this.#markedCells) {
      const [x, y] = [this.#board.columnOf(cell) + 0.5, this.#board.rowOf(cell) + 0.5];
      context.beginPath();
      context.arc(x * side, y * side, Math.max(side * 0.75, 9 * devicePixelRatio), 0, 2 * Math.PI);
      for (const [colour, widthPx] of Object.entries({ "--tray": 5, "--mark": 2.5 })) {
        context.strokeStyle = this.#style(colour);
        context.lineWidth = widthPx * devicePixelRatio;
        context.stroke();
      }
    }
  }
}
