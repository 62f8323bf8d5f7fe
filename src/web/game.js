// A board in play: the steps made on it, and the solution being followed, if any.

/** @import { Board } from "./board.js" */

/**
 * @typedef {Board & {
 *   apply(step: string): void, revert(step: string): void, describe(step: string): string
 * }} PlayableBoard
 */

/**
 * @typedef {object} Plan a solution from the server
 * @property {string} moves one letter a step
 * @property {boolean} optimal
 * @property {boolean} shown false when only hints are taken from it
 * @property {string} remark
 */

/** @template {PlayableBoard} Kind */
export class Game {
  /** @type {string[]} */
  #steps = [];
  /** @type {Plan | undefined} */
  #plan;
  #planStart = 0;
  /** Steps since the plan was left. Undoing them all takes it up again. */
  #strayCount = 0;

  /**
   * @param {Kind} board
   * @param {number} [shortest] the proven length from this board, where it is known
   */
  constructor(board, shortest) {
    this.board = board;
    this.shortest = shortest;
  }

  get moveCount() {
    return this.#steps.length;
  }

  /** The plan, while the board is on its way. */
  get plan() {
    return this.#strayCount === 0 ? this.#plan : undefined;
  }

  /** How many of the plan's steps have been made. */
  get position() {
    return this.#steps.length - this.#planStart;
  }

  /** @returns {string | undefined} */
  get lastStep() {
    return this.#steps.at(-1);
  }

  /** @param {Plan} plan from the board as it stands */
  follow(plan) {
    this.#plan = plan;
    this.#planStart = this.#steps.length;
    this.#strayCount = 0;
    if (plan.optimal && this.moveCount === 0) this.shortest = plan.moves.length;
  }

  /** @param {string} step */
  move(step) {
    if (this.plan?.moves[this.position] !== step) this.#strayCount++;
    this.board.apply(step);
    this.#steps.push(step);
  }

  undo() {
    const step = this.#steps.pop();
    if (step === undefined) return;
    this.board.revert(step);
    if (this.#strayCount > 0) this.#strayCount--;
    else if (this.position < 0) this.#plan = undefined;
  }

  restart() {
    while (this.moveCount > 0) this.undo();
    this.#plan = undefined;
  }

  /** @param {number} position along the plan; kept within its ends */
  seek(position) {
    if (!this.plan) return;
    const { moves } = this.plan;
    while (this.position > Math.max(position, 0)) this.undo();
    while (this.position < Math.min(position, moves.length)) this.move(moves[this.position]);
  }
}
