// What the two puzzles share: labelled tiles on a grid. Cells are numbered in reading order, and a
// tile is named by the cell that it was dealt on. Labels may repeat, and a goal may have free cells.

/** @typedef {string | number} Label as the service writes it: the blank is 0 or "" */
/** @typedef {Label[][]} Rows */

export const FREE = "?";

export class Board {
  /** The cells that want each label. @type {Map<Label, number[]>} */
  #homes = new Map();
  /** The label that each cell wants, or undefined for a free one. */
  #wants;
  /** For labels with several homes: the distances found so far, by cell. @type {Map<Label, number[]>} */
  #distances = new Map();

  /**
   * @param {Rows} rows
   * @param {Rows} goalRows
   */
  constructor(rows, goalRows) {
    this.width = goalRows[0].length;
    this.height = goalRows.length;
    this.goalRows = goalRows;
    this.labels = rows.flat();
    this.tiles = this.labels.map((_, tile) => tile);
    this.repeatsLabels = new Set(this.labels).size < this.labels.length;
    const isFreeALabel = this.labels.includes(FREE);
    this.#wants = goalRows.flat().map((label) => (label === FREE && !isFreeALabel ? undefined : label));
    this.#wants.forEach((label, cell) => {
      if (label === undefined) return;
      if (!this.#homes.has(label)) this.#homes.set(label, []);
      this.#homes.get(label)?.push(cell);
    });
    /** The blank's name among the tiles; -1 on a board without one. */
    this.blank = this.labels.findIndex((label) => label === 0 || label === "");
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
   * The first cell that wants the tile in `cell`, if any does.
   * @param {number} cell
   */
  homeOf(cell) {
    return this.#homes.get(this.labelAt(cell))?.[0];
  }

  /**
   * How many rows and columns part the tile in `cell` from the nearest cell that wants it; 0 for the
   * blank, and for a tile that none wants.
   * @param {number} cell
   */
  distanceAt(cell) {
    const label = this.labelAt(cell);
    const homes = this.#homes.get(label);
    if (this.tiles[cell] === this.blank || !homes) return 0;
    /** @param {number} home */
    const distanceTo = (home) => Math.abs(this.rowOf(cell) - this.rowOf(home))
      + Math.abs(this.columnOf(cell) - this.columnOf(home));
    if (homes.length === 1) return distanceTo(homes[0]);
    const known = this.#distances.get(label) ?? [];
    this.#distances.set(label, known);
    known[cell] ??= homes.reduce((least, home) => Math.min(least, distanceTo(home)), Infinity);
    return known[cell];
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

  /** It is the service's only if no label repeats. */
  scatter() {
    return this.tiles.reduce((sum, _, cell) => sum + this.distanceAt(cell), 0);
  }

  misplaced() {
    const blank = this.labels[this.blank];
    return this.#wants.filter((label, cell) => label !== blank && !this.#isContent(cell)).length;
  }

  isSolved() {
    return this.tiles.every((_, cell) => this.#isContent(cell));
  }

  /** @param {number} cell */
  #isContent(cell) {
    return this.#wants[cell] === undefined || this.#wants[cell] === this.labelAt(cell);
  }
}
