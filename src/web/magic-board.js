// The rules of the magic board: eight tiles in two rows. A step is A, B or C.

import { Board } from "./board.js";

/** @import { Label, Rows } from "./board.js" */

/**
 * For each cell, the cell that its new tile comes from.
 * @type {Record<string, number[]>}
 */
export const OPERATIONS = {
  A: [4, 5, 6, 7, 0, 1, 2, 3],
  B: [3, 0, 1, 2, 7, 4, 5, 6],
  C: [0, 5, 1, 3, 4, 6, 2, 7],
};

/** @param {Rows} rows */
export function clockwise([top, bottom]) {
  return [...top, ...[...bottom].reverse()];
}

/** @param {Label[]} labels read clockwise from the top left */
export function pictured(labels) {
  return [labels.slice(0, 4), labels.slice(4).reverse()];
}

export class MagicBoard extends Board {
  /** A tile may be labelled 0. */
  blank = -1;

  /** @param {string} step */
  apply(step) {
    this.tiles = OPERATIONS[step].map((from) => this.tiles[from]);
  }

  /** @param {string} step */
  revert(step) {
    this.tiles = this.tiles.map((_, cell) => this.tiles[OPERATIONS[step].indexOf(cell)]);
  }

  /**
   * Words for the step that has just been applied.
   * @param {string} step
   */
  describe(step) {
    return `${step}: ${this.rows().map((row) => row.join(" ")).join(" over ")}`;
  }
}
