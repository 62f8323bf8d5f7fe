// The rules of the sliding puzzle. A step is the letter of the blank's direction: N, E, S or W.

import { Board } from "./board.js";

/** @import { Rows } from "./board.js" */

/** @type {Record<string, string>} */
export const OPPOSITE = { N: "S", E: "W", S: "N", W: "E" };

/**
 * The way that the tile slides.
 * @type {Record<string, string>}
 */
export const TILE_DIRECTIONS = { N: "down", E: "left", S: "up", W: "right" };

export class SlidingBoard extends Board {
  /** @type {Record<string, number>} */
  #offsets;

  /**
   * @param {Rows} rows
   * @param {Rows} goalRows
   */
  constructor(rows, goalRows) {
    super(rows, goalRows);
    this.blankCell = this.blank;
    this.#offsets = { N: -this.width, E: 1, S: this.width, W: -1 };
  }

  /**
   * The cell of the tile that `step` would slide, or -1 at the edge.
   * @param {string} step
   */
  cellToward(step) {
    const cell = this.blankCell + this.#offsets[step];
    return cell >= 0 && cell < this.tiles.length && this.stepsToward(cell) === step ? cell : -1;
  }

  /**
   * The steps that bring the blank straight to `cell`; none unless they share a row or a column.
   * @param {number} cell
   */
  stepsToward(cell) {
    const down = this.rowOf(cell) - this.rowOf(this.blankCell);
    const right = this.columnOf(cell) - this.columnOf(this.blankCell);
    if (down === 0) return (right > 0 ? "E" : "W").repeat(Math.abs(right));
    return right === 0 ? (down > 0 ? "S" : "N").repeat(Math.abs(down)) : "";
  }

  /** @type {(cell: number) => boolean} */
  canSlide = (cell) => this.stepsToward(cell) !== "";

  /** @param {string} step a legal one */
  apply(step) {
    const cell = this.blankCell + this.#offsets[step];
    this.tiles[this.blankCell] = this.tiles[cell];
    this.tiles[cell] = this.blank;
    this.blankCell = cell;
  }

  /** @param {string} step */
  revert(step) {
    this.apply(OPPOSITE[step]);
  }

  /**
   * Words for the step that has just been applied.
   * @param {string} step
   */
  describe(step) {
    return `${this.labelAt(this.blankCell - this.#offsets[step])} ${TILE_DIRECTIONS[step]}`;
  }
}
