// Getting a sliding puzzle from the service, and spelling it for the service again.

import { boardToField, writeAddress } from "./address.js";
import { ServiceError } from "./reply.js";
import { describeIgnored } from "./words.js";

/** @import { Rows } from "./board.js" */
/** @import { Deal } from "./game.js" */
/** @import { Calls } from "./tasks.js" */

/**
 * @typedef {object} Spelling the fields from which the service reads a board
 * @property {Rows | string} [board]
 * @property {string} [scramble] moves, in place of a board
 * @property {string} [mover]
 * @property {Rows | string} [goal]
 * @property {number} [width]
 * @property {string} [blank]
 */

/** @type {Record<string, string>} */
export const GOAL_NAMES = {
  "blank-last": "Blank last", "blank-first": "Blank first", snail: "Snail", snake: "Snake",
};
const DEFAULT_GOAL = "blank-last";

/**
 * A text may hold a goal of its own, so without a goal in the request only the reply tells.
 * @param {Spelling["goal"]} goal
 * @param {Rows} goalRows
 */
function nameOf(goal, goalRows) {
  const name = typeof goal === "string" ? goal.trim().toLowerCase() : "";
  if (Object.hasOwn(GOAL_NAMES, name)) return name;
  const isInOrder = goalRows.flat().every((label, cell, { length }) => (cell === length - 1
    ? !label
    : label === cell + 1 || (cell < 26 && String(label).toUpperCase() === String.fromCharCode(65 + cell))));
  return isInOrder ? DEFAULT_GOAL : undefined;
}

/**
 * @param {Omit<Deal, "address">} deal
 * @param {Rows} rows its board, as dealt or as it stands
 * @returns {Spelling}
 */
export function spell({ goalName, goalRows, blank }, rows) {
  return { board: rows, goal: goalName === DEFAULT_GOAL ? undefined : goalName ?? goalRows, blank };
}

/**
 * Has the service read a board, and explain it if it cannot be solved.
 * @param {Calls["post"]} post
 * @param {Spelling} spelling
 * @returns {Promise<{deal: Deal, note: string}>}
 */
export async function readDeal(post, spelling) {
  const { board: rows, goal: goalRows, solvable, ignored } = await post("scatter", spelling);
  // Labels that needed `blank` once need it always, and replies rename the blank.
  const blank = spelling.blank === undefined ? undefined : rows.flat().includes("") ? "" : "0";
  const read = { rows, goalRows, goalName: nameOf(spelling.goal, goalRows), blank };
  const { goal } = spell(read, rows);
  const address = writeAddress("sliding", { board: boardToField(rows), goal: goal && boardToField(goal), blank });
  const unsolvable = solvable ? undefined : await post("solve", { ...spell(read, rows), mode: "staged" });
  return { deal: { ...read, address, unsolvable }, note: describeIgnored(ignored) };
}

/**
 * Reads pasted text as a board, or else as a scramble. A timer's letters are the tiles' directions,
 * and most solvers' are the blank's.
 * @param {Calls["post"]} post
 * @param {Spelling} spelling
 * @returns {Promise<{deal: Deal, note: string}>}
 */
export async function readPasted(post, spelling) {
  const { board, ...rest } = spelling;
  const readings = [
    { fields: spelling, note: "" },
    { fields: { ...rest, scramble: String(board), mover: "tile" }, note: "Read as a scramble: each letter moves a tile." },
    { fields: { ...rest, scramble: String(board), mover: "blank" }, note: "Read as a scramble: each letter moves the gap." },
  ];
  /** @type {ServiceError[]} */
  const refusals = [];
  for (const { fields, note } of readings) {
    try {
      const read = await readDeal(post, fields);
      // Text without moves, such as a comment, would be a scramble that changes nothing.
      const isUnchanged = note && String(read.deal.rows) === String(read.deal.goalRows);
      if (!isUnchanged) return { deal: read.deal, note: `${note} ${read.note}`.trim() };
    } catch (error) {
      if (!(error instanceof ServiceError) || error.retryable) throw error;
      refusals.push(error);
      const couldBeMoves = note ? error.message.includes("illegal") : error.field === "board";
      if (!couldBeMoves) break;
    }
  }
  throw refusals.length === readings.length ? refusals[1] : refusals[0];
}
