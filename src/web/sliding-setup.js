// The forms that ask for a new sliding puzzle: by scrambling, or from pasted text.

import { input, part, partOfKind, select } from "./dom.js";
import { countMoves } from "./words.js";

/** @import { Rows } from "./board.js" */
/** @import { SlidingGame, Spelling } from "./sliding-game.js" */

const LEVELS = ["Easy", "Medium", "Hard"];

/**
 * The levels' lengths: each exists for every goal on such a board, and is quick to prove.
 * @param {number} width
 * @param {number} height
 */
function levelLengths(width, height) {
  const cellCount = width * height;
  if (cellCount <= 4) return [2, 4, 6];
  if (cellCount <= 6) return [6, 12, 18];
  if (cellCount <= 12) return [8, 16, 26];
  return width === 4 && height === 4 ? [10, 24, 44] : [10, 20, 30];
}

/**
 * Quoted where a label could be misread.
 * @param {Rows} rows
 */
function rowsToText(rows) {
  const isPlain = rows.flat().every((label) => /^[\p{L}\p{N}\p{So}]*$/u.test(String(label)));
  return rows.map((row) => (isPlain
    ? row.map((label) => (label === "" ? "_" : label)).join(" ")
    : JSON.stringify(row))).join("\n");
}

export class SlidingSetup {
  #root;
  #ownGoal;
  #text;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#ownGoal = partOfKind(root, "own-goal", HTMLTextAreaElement);
    this.#text = partOfKind(root, "text", HTMLTextAreaElement);
    root.addEventListener("input", () => this.#update());
    root.addEventListener("change", () => this.#update());
    this.#update();
  }

  scrambleFields() {
    const length = this.#length();
    const goal = this.#goal();
    if (this.#hasOwnGoal()) return { goal, length };
    return { width: this.#number("width"), height: this.#number("height"), goal, length };
  }

  scrambleControls() {
    const [width, height, length] = ["width", "height", "length"].map((name) => part(this.#root, name));
    return { width, height, length, goal: this.#ownGoal };
  }

  /** @returns {Spelling} */
  pastedFields() {
    const blank = input(this.#root, "text-blank").value.trim() || undefined;
    return { board: this.#text.value, goal: this.#goal(), width: this.#number("text-width"), blank };
  }

  pasteControls() {
    const [width, blank] = [part(this.#root, "text-width"), part(this.#root, "text-blank")];
    return { board: this.#text, goal: this.#ownGoal, width, blank };
  }

  /**
   * Makes the next scramble one of the same kind.
   * @param {SlidingGame} game
   */
  match({ board, goalName }) {
    input(this.#root, "width").valueAsNumber = board.width;
    input(this.#root, "height").valueAsNumber = board.height;
    select(this.#root, "goal").value = goalName ?? "own";
    if (!goalName) this.#ownGoal.value = rowsToText(board.goalRows);
    this.#update();
  }

  /** @param {string} name */
  #number(name) {
    const value = input(this.#root, name).valueAsNumber;
    return Number.isNaN(value) ? undefined : value;
  }

  #hasOwnGoal() {
    return select(this.#root, "goal").value === "own";
  }

  #goal() {
    return this.#hasOwnGoal() ? this.#ownGoal.value : select(this.#root, "goal").value;
  }

  #levelLengths() {
    return levelLengths(this.#number("width") ?? 4, this.#number("height") ?? 4);
  }

  /** @returns {number | undefined} none for a full shuffle */
  #length() {
    const { value, selectedIndex } = select(this.#root, "difficulty");
    return value === "exact" ? this.#number("length") : this.#levelLengths()[selectedIndex];
  }

  #update() {
    const difficulty = select(this.#root, "difficulty");
    this.#levelLengths().forEach((length, level) => {
      difficulty.options[level].text = `${LEVELS[level]}, ${countMoves(length)}`;
    });
    const isExact = difficulty.value === "exact";
    part(this.#root, "length-field").hidden = input(this.#root, "length").disabled = !isExact;
    const hasOwnGoal = this.#hasOwnGoal();
    part(this.#root, "own-goal-field").hidden = !hasOwnGoal;
    input(this.#root, "width").disabled = input(this.#root, "height").disabled = hasOwnGoal;
  }
}
