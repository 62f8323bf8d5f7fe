// The few lines that say where a game stands.

import { announce, fill, make, makeButton } from "./dom.js";
import { releaseFocus } from "./notice.js";
import { countMoves } from "./words.js";

/** @import { Game, PlayableBoard } from "./game.js" */

/**
 * @typedef {object} Verdict
 * @property {string} [headline] a verdict that has one is also spoken
 * @property {boolean} [proven] adds a badge
 * @property {string} text
 * @property {{label: string, run: () => void}[]} [offers]
 */

/**
 * @param {Game<PlayableBoard>} game solved
 * @returns {Verdict}
 */
function winVerdict({ plan, moveCount, progress: { shortest, review } }) {
  if (moveCount === 0) return { headline: "Already solved", text: "Every tile is in its place." };
  const headline = `Solved in ${countMoves(moveCount)}`;
  if (moveCount === shortest) return { headline, proven: true, text: "No solution is shorter." };
  if (shortest !== undefined) return { headline, text: `The shortest solution takes ${countMoves(shortest)}.` };
  if (review && review.best_length < moveCount) {
    return { headline, text: `It can be done in ${countMoves(review.best_length)}.` };
  }
  return { headline, text: plan?.shown ? `The solution on show took ${countMoves(plan.moves.length)}.` : "The goal is met." };
}

/**
 * What holds for either puzzle: a win, a hint, or a plan.
 * @param {Game<PlayableBoard>} game
 * @param {(step: string) => string} advise the words for a hint
 * @returns {Verdict | undefined}
 */
export function commonVerdict(game, advise) {
  const { plan, hintedStep } = game;
  if (game.board.isSolved()) return winVerdict(game);
  if (!plan) return undefined;
  const left = `${countMoves(plan.moves.length - game.position)} to go`;
  if (hintedStep) return { headline: advise(hintedStep), proven: plan.optimal, text: `${left}, this one included.` };
  if (!plan.shown) return game.position > 0 ? { text: `On the hinted way, with ${left}.` } : undefined;
  return { headline: countMoves(plan.moves.length), proven: plan.optimal, text: plan.remark };
}

/** @param {boolean} proven */
function badgeText(proven) {
  return proven ? "Proven shortest" : "Not proven shortest";
}

export class VerdictView {
  #element;
  #shown = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** Has the next verdict drawn and spoken even if it is the same. */
  forget() {
    this.#shown = "";
  }

  /** @param {Verdict} verdict */
  show(verdict) {
    if (JSON.stringify(verdict) === this.#shown) return;
    this.#shown = JSON.stringify(verdict);
    const { headline, proven, text, offers = [] } = verdict;
    const badge = proven === undefined ? "" : badgeText(proven);
    releaseFocus(this.#element);
    fill(this.#element,
      headline && make("p", { class: "headline" }, make("strong", {}, headline),
        badge && make("span", { class: proven ? "badge" : "badge caution" }, badge)),
      make("p", { class: "help" }, text),
      offers.length > 0 && make("div", { class: "fields" },
        ...offers.map(({ label, run }) => makeButton(label, run))));
    if (headline) announce([headline, badge, text].filter(Boolean).join(". "));
  }
}
