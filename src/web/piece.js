// Cuts a user's image into tiles.

/** @import { Board } from "./board.js" */

/**
 * Draws the part of the image that belongs to a tile, if the goal gives that a place. The image is
 * cropped around its middle to the board's shape.
 * @param {CanvasRenderingContext2D} context
 * @param {ImageBitmap} image
 * @param {Board} board
 * @param {number} cell where the tile stands
 * @param {[x: number, y: number, side: number]} square to draw on
 */
export function drawPiece(context, image, board, cell, [x, y, side]) {
  const home = board.homeOf(cell);
  if (home === undefined) return;
  const piece = Math.min(image.width / board.width, image.height / board.height);
  const left = image.width / 2 + (board.columnOf(home) - board.width / 2) * piece;
  const top = image.height / 2 + (board.rowOf(home) - board.height / 2) * piece;
  context.drawImage(image, left, top, piece, piece, x, y, side, side);
}

/**
 * Whether every piece is in its place, so that the missing one can be shown too.
 * @param {Board} board
 */
export function isWholePicture(board) {
  return board.tiles.every((_, cell) => board.homeOf(cell) === cell);
}
