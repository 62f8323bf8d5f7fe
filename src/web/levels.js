// What Easy, Medium and Hard mean on a board, and dealing one of them.

import { FREE } from "./board.js";
import { ServiceError } from "./reply.js";
import { SlidingBoard } from "./sliding-board.js";
import { readDeal } from "./sliding-deal.js";
import { countMoves, sentence } from "./words.js";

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
/** Of the moves that a shuffled board needs for its first row. */
const FIRST_ROW_SHARES = [0.25, 0.55, 0.85];
/** How many shuffled boards are tried for a first row, and for how long. */
const FIRST_ROW_TRIES = 200;
const FIRST_ROW_MS = 10_000;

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
  if (goal !== "rows") return { width, height, goal };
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

function newSeed() {
  return Math.random().toString(36).slice(2, 10);
}

/**
 * The service deals no boards for a goal with free cells. So this solves a shuffled board, and takes the
 * board from which the wanted number of moves is left. On a shortest solution, that number is exact.
 * @param {Calls} calls
 * @param {Order} order
 * @returns {Promise<SavedGame>}
 */
async function dealFirstRow({ post, postAside }, order) {
  const { width, height, level } = order;
  const goal = rowsOf(order, (row, column) => (row === 0 ? column + 1 : FREE));
  const endMs = performance.now() + FIRST_ROW_MS;
  for (let tries = 0; tries < FIRST_ROW_TRIES && performance.now() < endMs; tries++) {
    const { boards: [{ board: shuffled }] } = await postAside("scramble", { width, height, seed: newSeed() });
    const { moves, optimal } = await postAside("solve", { board: shuffled, goal });
    const left = order.length ?? Math.ceil(moves.length * (level === undefined ? 1 : FIRST_ROW_SHARES[level]));
    if (left === 0 || left > moves.length) continue;
    const board = new SlidingBoard(shuffled, goal);
    for (const step of moves.slice(0, moves.length - left)) board.apply(step);
    const fields = { board: board.rows(), goal };
    const proof = optimal || !order.length ? { optimal, length: left } : await postAside("solve", fields);
    const shortest = proof.optimal ? proof.length : undefined;
    if (order.length && shortest !== order.length) continue;
    return { deal: (await readDeal(post, fields)).deal, progress: { shortest } };
  }
  throw new ServiceError(`No board was found whose first row needs ${countMoves(order.length ?? 1)}. Ask for fewer.`,
    { field: "length" });
}

/**
 * The request carries its seed, so that its curl line deals the same board.
 * @param {Calls} calls
 * @param {Order} order
 * @returns {Promise<SavedGame>}
 */
export async function dealLevel({ post, postAside, text }, order) {
  if (order.goal === "first-row") return dealFirstRow({ post, postAside, text }, order);
  if (order.goal === "own" && !order.ownGoal.trim()) {
    throw new ServiceError("Type your goal as a board first, with one row on each line.", { field: "goal" });
  }
  const level = order.level === undefined ? { length: order.length } : (await levelsFor(postAside, order))[order.level];
  const fields = { ...tileFields(order), ...level, seed: newSeed() };
  const { boards: [dealt], reason, advice } = await post("scramble", fields);
  if (!dealt) throw new ServiceError(`No board was dealt. ${sentence(advice ?? reason)}`, { field: "length" });
  const { deal } = await readDeal(postAside, { board: dealt.board, goal: fields.goal });
  return { deal, progress: { shortest: dealt.length } };
}
