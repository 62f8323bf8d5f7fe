// What Easy, Medium and Hard mean on a board, and dealing one of them.

import { FREE } from "./board.js";
import { ServiceError } from "./client.js";
import { readDeal } from "./sliding-deal.js";
import { sentence } from "./words.js";

/** @import { SavedGame } from "./game.js" */
/** @import { Calls } from "./tasks.js" */

/**
 * @typedef {object} Order what the form asks for
 * @property {number} width
 * @property {number} height
 * @property {string} goal a goal's name, "first-row", "rows" or "own"
 * @property {string} ownGoal
 * @property {number} [level] from 0; without it or a length, the board is fully shuffled
 * @property {number} [length]
 */

/** Above this, lengths take too long to prove. */
const MAX_PROVEN_CELLS = 16;
/** Of a shuffled board's scatter. */
const SCATTER_SHARES = [0.15, 0.4, 0.8];

/** @param {number} shuffled @returns {{length?: number, scatter?: number}[]} */
function byScatter(shuffled) {
  return SCATTER_SHARES.map((share, level) => ({ scatter: Math.max(level + 1, Math.round(share * shuffled)) }));
}

/**
 * The three levels, as fields of /scramble. Each exists for every goal of distinct tiles.
 * @param {number} width
 * @param {number} height
 * @returns {{length?: number, scatter?: number}[]}
 */
export function levelsOf(width, height) {
  const cellCount = width * height;
  if (cellCount > MAX_PROVEN_CELLS) return byScatter(((width ** 2 - 1) * height + (height ** 2 - 1) * width) / 3);
  const lengths = cellCount <= 4 ? [2, 4, 6] : cellCount <= 6 ? [6, 12, 18] : cellCount <= 12 ? [8, 16, 26]
    : width === 4 && height === 4 ? [10, 24, 44] : [10, 20, 30];
  return lengths.map((length) => ({ length }));
}

/**
 * @param {Order} order
 * @param {(row: number, column: number) => string | number} labelAt
 */
function rowsOf({ width, height }, labelAt) {
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => labelAt(row, column)));
}

/**
 * The fields of /scramble that fix the tiles.
 * @param {Order} order
 */
function tileFields(order) {
  const { width, height, goal } = order;
  if (goal === "own") return { goal: order.ownGoal };
  if (goal !== "rows") return { width, height, goal: goal === "first-row" ? undefined : goal };
  return { goal: rowsOf(order, (row, column) => (row === height - 1 && column === width - 1 ? 0 : row + 1)) };
}

/**
 * Only the service can tell the size of the user's own goal, or how scattered tiles that are alike
 * can be. A shuffled board shows both.
 * @param {Calls["postAside"]} postAside
 * @param {Order} order
 */
async function levelsFor(postAside, order) {
  if (order.goal !== "own" && order.goal !== "rows") return levelsOf(order.width, order.height);
  const { width, height, goal, boards: [{ board }] } = await postAside("scramble", { ...tileFields(order), seed: 0 });
  if (new Set(goal.flat()).size === width * height) return levelsOf(width, height);
  return byScatter((await postAside("scatter", { board, goal })).scatter);
}

/**
 * The request carries its seed, so that its curl line deals the same board.
 * @param {Calls} calls
 * @param {Order} order
 * @returns {Promise<SavedGame>}
 */
export async function dealLevel({ post, postAside }, order) {
  const level = order.level === undefined ? { length: order.length } : (await levelsFor(postAside, order))[order.level];
  const fields = { ...tileFields(order), ...level, seed: Math.random().toString(36).slice(2, 10) };
  const { boards: [dealt], reason, advice } = await post("scramble", fields);
  if (!dealt) throw new ServiceError(`No board was dealt. ${sentence(advice ?? reason)}`, { field: "length" });
  const isFirstRow = order.goal === "first-row";
  const goal = isFirstRow ? rowsOf(order, (row, column) => (row === 0 ? column + 1 : FREE)) : fields.goal;
  const { deal } = await readDeal(postAside, { board: dealt.board, goal });
  return { deal, progress: { shortest: isFirstRow ? undefined : dealt.length } };
}
