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
 * What holds for either puzzle: a solution on show, or a board that is solved.
 * @param {Game<PlayableBoard>} game
 * @returns {Verdict | undefined}
 */
export function commonVerdict({ plan, board, moveCount, shortest }) {
  if (plan?.shown && plan.moves) {
    return { headline: countMoves(plan.moves.length), proven: plan.optimal, text: plan.remark };
  }
  if (!board.isSolved()) return undefined;
  if (moveCount === 0) return { headline: "Already solved", text: "Every tile is in its place." };
  const headline = `Solved in ${countMoves(moveCount)}`;
  if (shortest === undefined) return { headline, text: "Every tile is in its place." };
  const text = moveCount === shortest
    ? "No solution is shorter."
    : `The shortest solution takes ${countMoves(shortest)}.`;
  return { headline, text };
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
