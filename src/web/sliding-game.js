// A sliding puzzle in play, with what the service has said about it.

import { Game } from "./game.js";
import { SlidingBoard } from "./sliding-board.js";

/** @import { Label, Rows } from "./board.js" */
/** @import { Calls } from "./tasks.js" */

/**
 * @typedef {object} Spelling the fields from which the service reads a board
 * @property {Rows | string} board
 * @property {Rows | string} [goal]
 * @property {number} [width]
 * @property {string} [blank]
 */

/** @typedef {{reason: string, swap: Label[], reachable_goals?: string[]}} Unsolvable */

/** @type {Record<string, string>} */
export const GOAL_NAMES = { "blank-last": "Blank last", "blank-first": "Blank first", snail: "Snail" };
const DEFAULT_GOAL = "blank-last";

/** @extends {Game<SlidingBoard>} */
export class SlidingGame extends Game {
  /** @type {Unsolvable | undefined} */
  unsolvable;
  /** The move count at which a hint is on show. */
  #hintedAt = -1;

  /**
   * @param {SlidingBoard} board
   * @param {Spelling} spelling as the board was first sent
   */
  constructor(board, { goal = DEFAULT_GOAL, blank }) {
    super(board);
    const name = typeof goal === "string" ? goal.trim().toLowerCase() : "";
    /** Absent when the goal was given as a board. */
    this.goalName = Object.hasOwn(GOAL_NAMES, name) ? name : undefined;
    // Labels that needed `blank` once need it always, and replies rename the blank.
    this.blankLabel = blank === undefined ? undefined : String(board.labels[board.blank]);
  }

  /** The board as it stands, as fields of a request. */
  spelling() {
    const goal = this.goalName ?? this.board.goalRows;
    const board = this.board.rows();
    return { board, goal: goal === DEFAULT_GOAL ? undefined : goal, blank: this.blankLabel };
  }

  /** @param {string} step */
  move(step) {
    this.#hintedAt = -1;
    super.move(step);
  }

  /** Puts the plan's next step on show until the board changes. */
  takeHint() {
    this.#hintedAt = this.moveCount;
  }

  /** @returns {string | undefined} */
  get hintedStep() {
    return this.#hintedAt === this.moveCount ? this.plan?.moves[this.position] : undefined;
  }
}

/**
 * Has the service read a board, and explain it if it cannot be solved.
 * @param {Calls["post"]} post
 * @param {Spelling} spelling
 * @returns {Promise<{game: SlidingGame, ignored: string[]}>}
 */
export async function readGame(post, spelling) {
  const { board, goal, solvable, ignored = [] } = await post("scatter", spelling);
  const game = new SlidingGame(new SlidingBoard(board, goal), spelling);
  if (!solvable) game.unsolvable = await post("solve", { ...game.spelling(), mode: "staged" });
  return { game, ignored };
}
