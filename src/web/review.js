// The review of a game that has been won: a better solution, and the shortcuts in the player's own.

import { fill, make, makeButton } from "./dom.js";
import { countMoves, formatNumber } from "./words.js";

/** @import { Game, Plan, PlayableBoard } from "./game.js" */

const MAX_LISTED = 12;

/**
 * @param {HTMLElement} element
 * @param {Game<PlayableBoard>} game
 * @param {(plan: Plan) => void} watch shows a plan on a copy of the game
 */
export function showReview(element, game, watch) {
  const { review } = game.progress;
  element.hidden = !review || review.best_length === game.moveCount;
  if (!review || element.hidden) return;
  const { best_length: length, best_moves: best, optimal_length: optimal, shortcuts } = review;
  /** @type {(text: string, plan: Omit<Plan, "shown" | "remark">) => HTMLElement} */
  const item = (text, plan) => make("li", {}, make("span", {}, text),
    makeButton("Show", () => watch({ ...plan, shown: true, remark: "Play it, or step through it." })));
  const unlisted = shortcuts.length - MAX_LISTED;
  fill(element, make("ul", {},
    item(`${length === optimal ? "The shortest solution" : "The best found"} takes ${countMoves(length)}.`,
      { before: "", moves: best, optimal: length === optimal }),
    ...shortcuts.slice(0, MAX_LISTED).map(({ from, to, moves }) => {
      const span = `Moves ${formatNumber(from + 1)} to ${formatNumber(to)}`;
      return moves
        ? item(`${span} can be done in ${formatNumber(moves.length)}.`, { before: game.steps.slice(0, from), moves })
        : make("li", {}, `${span} end where they began.`);
    }),
    unlisted > 0 && make("li", {}, `There are ${formatNumber(unlisted)} more shortcuts.`)));
}
