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
 * @property {string} remark which may be the moves themselves
 * @property {boolean} [isRowByRow] it is meant to be easy to follow, and not short
 */

/** @typedef {{best_length: number, best_moves: string, optimal_length: number | null,
 *   shortcuts: {from: number, to: number, moves: string}[]}} Review as /verify gives it */

/**
 * @typedef {object} Progress all else that is saved
 * @property {Plan} [plan]
 * @property {number} [shortest] the proven length from the dealt board
 * @property {boolean} [isHinted] the plan's next step is on show
 * @property {Review} [review] of the steps as they stand
 * @property {{steps: string, plan?: Plan}[]} [restarts] how the game stood before each restart
 * @property {string} [original] the save of the player's own game, if this is a copy that shows a plan
 * @property {{route: string, body: string}} [request] the last one made for the game
 */

/** @typedef {{deal: Deal, steps?: string, progress?: Progress}} SavedGame */

/** So many restarts can be undone. */
const MAX_RESTARTS = 20;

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
    this.progress = {};
    this.#replay(steps, progress.plan);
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

  /** Whether the next hint can come from the plan. Once a row-by-row plan is put away, it cannot. */
  get hasPlanForHints() {
    const { plan } = this;
    return plan?.optimal !== undefined && (plan.shown || !plan.isRowByRow);
  }

  /** Whether the player's own moves have won, and it is not yet known how good they were. */
  get awaitsReview() {
    const { review, shortest } = this.progress;
    const isKnown = review !== undefined || this.moveCount === shortest;
    return this.moveCount > 0 && !isKnown && !this.plan?.shown && this.board.isSolved();
  }

  get canUndo() {
    return this.moveCount > 0 || Boolean(this.progress.restarts?.length);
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

  /** Takes back the last step; or at the start, the last restart. */
  undo() {
    const { restarts = [] } = this.progress;
    const before = restarts.at(-1);
    if (this.moveCount > 0 || !before) {
      this.#stepBack();
      return;
    }
    this.progress.restarts = restarts.slice(0, -1);
    this.#replay(before.steps, before.plan);
  }

  /**
   * @param {string} steps from the dealt board
   * @param {Plan} [plan]
   */
  #replay(steps, plan) {
    this.progress.plan = plan;
    for (const step of steps) this.move(step);
  }

  #stepBack() {
    const step = this.#steps.pop();
    if (step === undefined) return;
    this.board.revert(step);
    this.#agreed = Math.min(this.#agreed, this.moveCount);
    this.#forgetNews();
  }

  /** The plan is put away, but still serves for hints. */
  restart() {
    const { plan, restarts = [] } = this.progress;
    this.progress.restarts = [...restarts, { steps: this.steps, plan }].slice(-MAX_RESTARTS);
    while (this.moveCount > 0) this.#stepBack();
    this.progress.plan = plan?.optimal === undefined ? undefined : { ...plan, shown: false };
  }

  /** @param {number} position along the plan; kept within its ends */
  seek(position) {
    if (!this.plan) return;
    const { moves } = this.plan;
    while (this.position > Math.max(position, 0)) this.#stepBack();
    while (this.position < Math.min(position, moves.length)) this.move(moves[this.position]);
  }

  #forgetNews() {
    this.progress.isHinted = this.progress.review = undefined;
  }
}
