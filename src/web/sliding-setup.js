// The forms that ask for a new sliding puzzle: by scrambling, or from pasted text. Each has a goal of
// its own, and the page never rewrites what the user has typed into either.

import { input, part, partOfKind, select } from "./dom.js";
import { levelsOf } from "./levels.js";
import { countMoves, formatNumber } from "./words.js";

/** @import { Deal } from "./game.js" */
/** @import { Order } from "./levels.js" */
/** @import { Spelling } from "./sliding-deal.js" */

const LEVELS = ["Easy", "Medium", "Hard"];

export class SlidingSetup {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("input", () => this.#update());
    root.addEventListener("change", () => this.#update());
    this.#update();
  }

  /** @returns {Order} */
  order() {
    const { value, selectedIndex } = select(this.#root, "difficulty");
    return {
      width: this.#number("width") ?? 4,
      height: this.#number("height") ?? 4,
      goal: select(this.#root, "goal").value,
      ownGoal: this.#area("own-goal").value,
      level: selectedIndex < LEVELS.length ? selectedIndex : undefined,
      length: value === "exact" ? this.#number("length") : undefined,
    };
  }

  orderControls() {
    const [width, height, length] = ["width", "height", "length"].map((name) => part(this.#root, name));
    return { width, height, length, goal: this.#area("own-goal") };
  }

  /** @returns {Spelling} */
  pasted() {
    return {
      board: this.#area("text").value,
      goal: this.#area("text-goal").value.trim() || undefined,
      width: this.#number("text-width"),
      blank: input(this.#root, "text-blank").value.trim() || undefined,
    };
  }

  pasteControls() {
    const [width, blank] = [part(this.#root, "text-width"), part(this.#root, "text-blank")];
    return { board: this.#area("text"), scramble: this.#area("text"), goal: this.#area("text-goal"), width, blank };
  }

  /**
   * Puts a link that could not be read into the form, to be mended there.
   * @param {URLSearchParams} fields
   */
  offerToMend(fields) {
    this.#area("text").value = fields.get("board") ?? "";
    this.#area("text-goal").value = fields.get("goal") ?? "";
    input(this.#root, "text-blank").value = fields.get("blank") ?? "";
    part(this.#root, "paste").setAttribute("open", "");
  }

  /**
   * Makes the next scramble one of the same size, and of the same goal if that has a name.
   * @param {Deal} deal
   */
  match({ goalRows, goalName }) {
    input(this.#root, "width").valueAsNumber = goalRows[0].length;
    input(this.#root, "height").valueAsNumber = goalRows.length;
    if (goalName) select(this.#root, "goal").value = goalName;
    select(this.#root, "goal").dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {string} name */
  #area(name) {
    return partOfKind(this.#root, name, HTMLTextAreaElement);
  }

  /** @param {string} name */
  #number(name) {
    const value = input(this.#root, name).valueAsNumber;
    return Number.isNaN(value) ? undefined : value;
  }

  #update() {
    const { width, height, goal } = this.order();
    const difficulty = select(this.#root, "difficulty");
    const isNumbered = !["own", "rows", "first-row"].includes(goal);
    levelsOf(width, height).forEach(({ length, scatter = 0 }, level) => {
      const measure = length ? countMoves(length) : `scatter ${formatNumber(scatter)}`;
      difficulty.options[level].text = isNumbered ? `${LEVELS[level]}, ${measure}` : LEVELS[level];
    });
    const isExact = difficulty.value === "exact";
    part(this.#root, "length-field").hidden = input(this.#root, "length").disabled = !isExact;
    part(this.#root, "own-goal-field").hidden = goal !== "own";
    input(this.#root, "width").disabled = input(this.#root, "height").disabled = goal === "own";
  }
}
