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
 * @property {number} [markedLetter] the place of one in the text, which is then a plan's moves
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
  const sentences = [
    review && review.best_length < moveCount && `It can be done in ${countMoves(review.best_length)}.`,
    plan?.shown && plan.before && `The solution on show took ${countMoves(plan.moves.length)}.`,
    plan?.shown && plan.remark,
  ];
  return { headline, proven: false, text: sentences.filter(Boolean).join(" ") || "The goal is met." };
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
  const markedLetter = plan.remark === plan.moves ? game.position : undefined;
  return { headline: countMoves(plan.moves.length), proven: plan.optimal, text: plan.remark, markedLetter };
}

/** @param {boolean} proven */
function badgeText(proven) {
  return proven ? "Proven shortest" : "Not proven shortest";
}

export class VerdictView {
  #element;
  #shown = "";
  #spoken = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** Has the next verdict drawn and spoken even if it is the same. */
  forget() {
    this.#shown = this.#spoken = "";
  }

  /** @param {Verdict} verdict */
  show(verdict) {
    if (JSON.stringify(verdict) === this.#shown) return;
    this.#shown = JSON.stringify(verdict);
    const { headline, proven, text, markedLetter: place, offers = [] } = verdict;
    const badge = proven === undefined ? "" : badgeText(proven);
    releaseFocus(this.#element);
    fill(this.#element,
      headline && make("p", { class: "headline" }, make("strong", {}, headline),
        badge && make("span", { class: proven ? "badge" : "badge caution" }, badge)),
      place === undefined
        ? make("p", { class: "help" }, text)
        : make("p", { class: "moves" }, text.slice(0, place), make("mark", {}, text[place]), text.slice(place + 1)),
      offers.length > 0 && make("div", { class: "fields" },
        ...offers.map(({ label, run }) => makeButton(label, run))));
    const words = headline ? [headline, badge, text].filter(Boolean).join(". ") : "";
    if (words && words !== this.#spoken) announce(words);
    this.#spoken = words;
  }
}
