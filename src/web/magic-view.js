// The magic board's view.

import { boardFromField, boardToField, writeAddress } from "./address.js";
import { BoardView } from "./board-view.js";
import { Board } from "./board.js";
import { input, onPress, onSubmit, part } from "./dom.js";
import { Game } from "./game.js";
import { listenForKeys } from "./keys.js";
import { MagicBoard, OPERATIONS, clockwise, pictured } from "./magic-board.js";
import { Stage } from "./stage.js";
import { countMoves } from "./words.js";

/** @import { Label, Rows } from "./board.js" */
/** @import { Notice } from "./notice.js" */

const FIRST_TARGET = "2 6 8 4 5 7 3 1";

/** @param {Game<MagicBoard>} game */
function fieldsOf({ board }) {
  return { target: clockwise(board.goalRows), start: clockwise(board.rows()) };
}

/** @param {Label[]} labels quoted where one could be misread */
function labelsToText(labels) {
  const isPlain = labels.every((label) => /^[\p{L}\p{N}\p{So}]+$/u.test(String(label)));
  return isPlain ? labels.join(" ") : JSON.stringify(labels);
}

/** @param {Label[]} labels */
function shuffled(labels) {
  return labels.map((label) => ({ label, key: Math.random() }))
    .sort((a, b) => a.key - b.key).map(({ label }) => label);
}

export class MagicView {
  #root;
  #goalView;
  /** @type {Stage<Game<MagicBoard>>} */
  #stage;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#goalView = new BoardView(part(root, "goal-board"), "Target");
    this.#stage = new Stage(root, {
      address: (game) => {
        const { target, start } = fieldsOf(game);
        return writeAddress("magic", { target: boardToField(target), start: boardToField(start) });
      },
      verdict: ({ shortest = 0 }) => ({
        text: `The target was ${countMoves(shortest)} away. Apply A, B and C, or watch it solved.`,
      }),
    });
    for (const step of Object.keys(OPERATIONS)) onPress(root, step, () => this.#stage.move(step));
    onPress(root, "solve", () => this.#solve());
    onPress(root, "shuffle", () => this.#shuffle());
    onSubmit(root, "target-form", () => {
      const [target, start] = [input(root, "target"), input(root, "start")];
      this.#load({ target: target.value, start: start.value.trim() || undefined },
        this.#stage.setupNotice, { target, start });
    });
    listenForKeys(root);
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    const target = boardFromField(fields.get("target"));
    if (this.#stage.game && (!target || location.hash === this.#stage.address())) {
      this.#stage.resume();
      return;
    }
    this.#load({ target: target ?? FIRST_TARGET, start: boardFromField(fields.get("start")) },
      this.#stage.notice);
  }

  leave() {
    this.#stage.suspend();
  }

  #shuffle() {
    if (!this.#stage.game) return;
    const { start } = fieldsOf(this.#stage.game);
    this.#load({ target: shuffled(start), start }, this.#stage.setupNotice);
  }

  /**
   * The service reads the labels; the ends of its route are the start and the target.
   * @param {{target: Rows | Label[] | string, start?: Rows | Label[] | string}} fields
   * @param {Notice} notice
   * @param {Record<string, HTMLElement>} [controls] of the form that they came from
   */
  #load(fields, notice, controls) {
    this.#stage.run({
      notice,
      controls,
      busyText: "Reading the target…",
      work: async ({ post }) => {
        const { route, length } = await post("magic-board", { ...fields, route: true });
        const [start, target] = [route[0], route.at(-1)];
        this.#goalView.show(new Board(pictured(target), pictured(target)));
        input(this.#root, "target").value = labelsToText(target);
        input(this.#root, "start").value = labelsToText(start);
        this.#stage.open(new Game(new MagicBoard(pictured(start), pictured(target)), length));
        if (controls) this.#stage.focus();
      },
    });
  }

  #solve() {
    const { game, notice } = this.#stage;
    if (!game) return;
    this.#stage.run({
      notice,
      busyText: "Solving…",
      work: async ({ post }) => {
        const { moves } = await post("magic-board", fieldsOf(game));
        const remark = "Among equally short ones, this is the first in the alphabet.";
        this.#stage.follow({ moves, optimal: true, shown: true, remark });
      },
    });
  }
}
