// What the two puzzles' views share: a game on show, and the controls that act on it. Every change
// of the board passes through here and cancels the request in flight, which was about the board
// before.

import { BoardView } from "./board-view.js";
import { announce, fill, onPress, part, setEnabled } from "./dom.js";
import { Notice } from "./notice.js";
import { Player, SLIDE_MS } from "./player.js";
import { Share } from "./share.js";
import { Tasks } from "./tasks.js";
import { VerdictView, commonVerdict } from "./verdict.js";
import { formatNumber } from "./words.js";

/** @import { Game, Plan, PlayableBoard } from "./game.js" */
/** @import { Task } from "./tasks.js" */
/** @import { Verdict } from "./verdict.js" */

/**
 * @template {Game<PlayableBoard>} Kind
 * @typedef {object} Rules what a view adds
 * @property {(game: Kind) => string} address
 * @property {(game: Kind) => Verdict} verdict of an unsolved board with no solution on show
 * @property {(game: Kind) => number[]} [markedCells]
 * @property {(game: Kind) => void} [onDraw]
 */

/** @template {Game<PlayableBoard>} Kind */
export class Stage {
  /** @type {Kind | undefined} */
  game;
  #root;
  #rules;
  #tasks;
  #player;
  #share;
  #verdict;

  /**
   * @param {HTMLElement} root
   * @param {Rules<Kind>} rules
   */
  constructor(root, rules) {
    this.#root = root;
    this.#rules = rules;
    this.boardView = new BoardView(part(root, "board"), "Board");
    this.notice = new Notice(part(root, "notice"));
    this.setupNotice = new Notice(part(root, "setup-notice"));
    this.#verdict = new VerdictView(part(root, "verdict"));
    this.#share = new Share(part(root, "share"), () => this.address());
    this.#tasks = new Tasks(root, (route, body) => this.#share.showRequest(route, body));
    this.#player = new Player(part(root, "player"), (position, slideMs) =>
      this.#change((game) => game.seek(position), slideMs));
    onPress(root, "undo", () => this.#act((game) => game.undo(), "Undone"));
    onPress(root, "restart", () => this.#act((game) => game.restart(), "Back at the start"));
    for (const button of root.querySelectorAll(".actions button")) setEnabled(button, false);
  }

  address() {
    return this.game ? this.#rules.address(this.game) : location.hash;
  }

  /** The view has come into sight. */
  resume() {
    if (this.game) this.#share.boardChanged();
  }

  /** The view is going out of sight, or to another address. */
  suspend() {
    this.#player.pause();
    this.#share.leaveAddress();
    this.#tasks.cancel();
  }

  /** @param {Task} task */
  run(task) {
    this.#player.pause();
    this.#tasks.run(task);
  }

  /** @param {Kind} game */
  open(game) {
    this.game = game;
    this.boardView.show(game.board);
    this.refresh();
    this.#share.boardChanged();
  }

  /** Brings the board into sight, ready for the keys. */
  focus() {
    const board = part(this.#root, "board");
    board.focus({ preventScroll: true });
    board.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} steps legal ones, made by the player */
  move(steps) {
    this.#act((game) => {
      for (const step of steps) game.move(step);
    });
  }

  /** @param {Plan} plan played at once if it is shown */
  follow(plan) {
    this.game?.follow(plan);
    this.refresh();
    if (plan.shown) this.#player.play();
  }

  /** Shows news about the game, and has it spoken. */
  refresh() {
    this.#verdict.forget();
    this.#draw(0);
  }

  /**
   * @param {(game: Kind) => void} action
   * @param {string} [words]
   */
  #act(action, words) {
    this.#player.pause();
    this.#change(action, SLIDE_MS, words);
  }

  /**
   * @param {(game: Kind) => void} action
   * @param {number} slideMs
   * @param {string} [words] to speak; by default, those for the last step
   */
  #change(action, slideMs, words) {
    const { game } = this;
    if (!game) return;
    const countBefore = game.moveCount;
    action(game);
    if (game.moveCount !== countBefore) {
      this.#tasks.cancel();
      const step = game.moveCount > countBefore ? game.lastStep : undefined;
      if (!this.#player.isPlaying) announce(words ?? (step ? game.board.describe(step) : "Back"));
      this.#share.boardChanged();
    }
    this.#draw(slideMs);
  }

  /** @param {number} slideMs */
  #draw(slideMs) {
    const { game } = this;
    if (!game) return;
    this.boardView.draw(this.#rules.markedCells?.(game) ?? [], slideMs);
    fill(part(this.#root, "move-count"), formatNumber(game.moveCount));
    fill(part(this.#root, "misplaced"), formatNumber(game.board.misplaced()));
    setEnabled(part(this.#root, "undo"), game.moveCount > 0);
    setEnabled(part(this.#root, "restart"), game.moveCount > 0);
    setEnabled(part(this.#root, "solve"), !game.board.isSolved());
    this.#rules.onDraw?.(game);
    this.#verdict.show(commonVerdict(game) ?? this.#rules.verdict(game));
    this.#player.show(game.plan?.shown ? game.plan.moves : "", game.position);
  }
}
