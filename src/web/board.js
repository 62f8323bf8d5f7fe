// What the two puzzles share: labelled tiles on a grid. Cells are numbered in reading order, and a
// tile is named by its cell in the goal.

/** @typedef {string | number} Label as the service writes it: the blank is 0 or "" */
/** @typedef {Label[][]} Rows */

export class Board {
  /**
   * @param {Rows} rows
   * @param {Rows} goalRows
   */
  constructor(rows, goalRows) {
    this.width = goalRows[0].length;
    this.height = goalRows.length;
    this.goalRows = goalRows;
    this.labels = goalRows.flat();
    const tileOf = new Map(this.labels.map((label, tile) => [label, tile]));
    this.tiles = rows.flat().map((label) => tileOf.get(label) ?? -1);
    /** The blank's name among the tiles; -1 on a board without one. */
    this.blank = -1;
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.width);
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.width;
  }

  /** @param {number} cell */
  labelAt(cell) {
    return this.labels[this.tiles[cell]];
  }

  /** @returns {Rows} */
  rows() {
    return this.goalRows.map((row, rowIndex) =>
      row.map((_, column) => this.labelAt(rowIndex * this.width + column)));
  }

  /**
   * How many rows and columns part the tile in `cell` from its place; 0 for the blank.
   * @param {number} cell
   */
  distanceAt(cell) {
    const tile = this.tiles[cell];
    if (tile === this.blank) return 0;
    return Math.abs(this.rowOf(cell) - this.rowOf(tile))
      + Math.abs(this.columnOf(cell) - this.columnOf(tile));
  }

  /**
   * The strength of a tile's tint, from 0 at home to 1. Even one step away must show.
   * @param {number} cell
   */
  heatAt(cell) {
    const distance = this.distanceAt(cell);
    const far = (this.width + this.height - 2) * 0.75;
    return distance === 0 ? 0 : Math.min(1, 0.15 + 0.85 * distance / far);
  }

  /**
   * Whether pressing the tile in a cell moves it.
   * @type {(cell: number) => boolean}
   */
  canSlide = () => false;

  scatter() {
    return this.tiles.reduce((sum, _, cell) => sum + this.distanceAt(cell), 0);
  }

  misplaced() {
    return this.tiles.reduce((sum, tile, cell) => sum + +(tile !== cell && tile !== this.blank), 0);
  }

  isSolved() {
    return this.tiles.every((tile, cell) => tile === cell);
  }
}
