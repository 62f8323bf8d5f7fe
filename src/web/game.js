// A game: the puzzle as it was dealt, the steps made on it, and a solution with its position.

/** @import { Board, Label, Rows } from "./board.js" */

/**
 * @typedef {Board & {
 *   apply(step: string): void, revert(step: string): void, describe(step: string): string
 * }} PlayableBoard
 */

/**
 * @typedef {object} Deal a puzzle as the service read it; it never changes
 * @property {Rows} rows
 * @property {Rows} goalRows
 * @property {string} address that opens it afresh
 * @property {string} [goalName]
 * @property {string} [blank] the label to send as such, if any is needed
 * @property {{reason: string, swap: Label[], reachable_goals?: string[]}} [unsolvable]
 */

/**
 * @typedef {object} Plan moves from the service, one letter a step
 * @property {string} before the steps that had been made when they were asked for
 * @property {string} moves
 * @property {boolean} [optimal] absent for a shortcut, which need not reach the goal
 * @property {boolean} shown false when only hints are taken from it
 * @property {string} remark
 */

/** @typedef {{best_length: number, best_moves: string, optimal_length: number | null,
 *   shortcuts: {from: number, to: number, moves: string}[]}} Review as /verify gives it */

/**
 * @typedef {object} Progress all else that is saved
 * @property {Plan} [plan]
 * @property {number} [shortest] the proven length from the dealt board
 * @property {boolean} [isHinted] the plan's next step is on show
 * @property {Review} [review] of the steps as they stand
 * @property {{route: string, body: string}} [request] the last one made for the game
 */

/** @typedef {{deal: Deal, steps?: string, progress?: Progress}} SavedGame */

/** @template {PlayableBoard} Kind */
export class Game {
  /** @type {string[]} */
  #steps = [];
  /** How many of the steps, from the first on, are on the plan's way. */
  #agreed = 0;

  /**
   * @param {Kind} board as dealt
   * @param {SavedGame} saved
   */
  constructor(board, { deal, steps = "", progress = {} }) {
    this.board = board;
    this.deal = deal;
    /** @type {Progress} */
    this.progress = { plan: progress.plan };
    for (const step of steps) this.move(step);
    this.progress = { ...progress };
  }

  /** @returns {SavedGame} */
  save() {
    return { deal: this.deal, steps: this.steps, progress: { ...this.progress } };
  }

  get steps() {
    return this.#steps.join("");
  }

  get moveCount() {
    return this.#steps.length;
  }

  /** @returns {string | undefined} */
  get lastStep() {
    return this.#steps.at(-1);
  }

  /** The plan, while the board is on its way. Undoing the steps that left it takes it up again. */
  get plan() {
    return this.#agreed === this.moveCount && this.position >= 0 ? this.progress.plan : undefined;
  }

  /** How many of the plan's steps have been made. */
  get position() {
    return this.moveCount - (this.progress.plan?.before.length ?? 0);
  }

  /** @returns {string | undefined} */
  get hintedStep() {
    return this.progress.isHinted ? this.plan?.moves[this.position] : undefined;
  }

  /** The way to the goal by the last plan: the steps to take back, and those to make then. */
  detour() {
    const { plan } = this.progress;
    if (plan?.optimal === undefined) return undefined;
    return { back: this.#steps.slice(this.#agreed), ahead: (plan.before + plan.moves).slice(this.#agreed) };
  }

  /** @param {Omit<Plan, "before">} plan from the board as it stands */
  follow(plan) {
    this.progress.plan = { ...plan, before: this.steps };
    this.#agreed = this.moveCount;
    if (plan.optimal && this.moveCount === 0) this.progress.shortest = plan.moves.length;
  }

  /** @param {string} step */
  move(step) {
    const { plan } = this.progress;
    const planned = plan?.before[this.moveCount] ?? plan?.moves[this.position];
    if (this.#agreed === this.moveCount && step === planned) this.#agreed++;
    this.board.apply(step);
    this.#steps.push(step);
    this.#forgetNews();
  }

  undo() {
    const step = this.#steps.pop();
    if (step === undefined) return;
    this.board.revert(step);
    this.#agreed = Math.min(this.#agreed, this.moveCount);
    this.#forgetNews();
  }

  /** The plan is put away, but still serves for hints. */
  restart() {
    while (this.moveCount > 0) this.undo();
    const { plan } = this.progress;
    this.progress.plan = plan?.optimal === undefined ? undefined : { ...plan, shown: false };
  }

  /** @param {number} position along the plan; kept within its ends */
  seek(position) {
    if (!this.plan) return;
    const { moves } = this.plan;
    while (this.position > Math.max(position, 0)) this.undo();
    while (this.position < Math.min(position, moves.length)) this.move(moves[this.position]);
  }

  #forgetNews() {
    this.progress.isHinted = this.progress.review = undefined;
  }
}
