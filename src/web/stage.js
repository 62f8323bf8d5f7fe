// What the two puzzles' views share: a game on show, the controls that act on it, and its place in
// the browser's history. Every change of the board passes through here and cancels the request in
// flight, which was about the board before.

import { BoardView } from "./board-view.js";
import { announce, fill, fillFromTemplate, onPress, part, setEnabled } from "./dom.js";
import { Game } from "./game.js";
import { Notice } from "./notice.js";
import { Player, SLIDE_MS } from "./player.js";
import { Saves } from "./saves.js";
import { Share } from "./share.js";
import { Tasks } from "./tasks.js";
import { VerdictView, commonVerdict } from "./verdict.js";
import { formatNumber } from "./words.js";
import { Zoom } from "./zoom.js";

/** @import { Deal, Plan, PlayableBoard, SavedGame } from "./game.js" */
/** @import { Calls, Task } from "./tasks.js" */
/** @import { Verdict } from "./verdict.js" */

/**
 * @template {PlayableBoard} Kind
 * @typedef {object} Rules what a view adds
 * @property {string} name
 * @property {(deal: Deal) => Kind} boardOf
 * @property {(fields: URLSearchParams) => void} openLink loads it, or a sample if it has no fields
 * @property {(game: Game<Kind>, calls: Calls, isHint: boolean) => Promise<Omit<Plan, "before">>} findPlan
 * @property {(game: Game<Kind>, step: string) => string} advise the words for a hint
 * @property {(game: Game<Kind>) => Verdict} verdict where there is no win, hint or plan
 * @property {(game: Game<Kind>) => void} onShow for a game that is new on the stage
 * @property {(game: Game<Kind>) => void} onDraw
 * @property {(game: Game<Kind>) => number[]} [markedCells]
 * @property {(game: Game<Kind>) => void} [onWin] by the player's own move
 */

/** @template {PlayableBoard} Kind */
export class Stage {
  /** @type {Game<Kind> | undefined} */
  game;
  #root;
  #rules;
  #tasks;
  #player;
  #share;
  #verdict;
  #zoom;
  /** @type {Saves<SavedGame>} */
  #saves;
  /** The link that the stage is waiting for, while it has no game. */
  #link = new URLSearchParams();
  /** @type {{route: string, body: string} | undefined} */
  #request;

  /**
   * @param {HTMLElement} root
   * @param {Rules<Kind>} rules
   */
  constructor(root, rules) {
    const stage = part(root, "stage");
    const own = [...stage.children];
    fillFromTemplate(stage, "stage-template");
    for (const place of stage.querySelectorAll("slot")) place.replaceWith(...own.filter(({ slot }) => slot === place.name));
    this.#root = root;
    this.#rules = rules;
    this.boardView = new BoardView(part(root, "board"), "Board");
    this.notice = new Notice(part(root, "notice"));
    this.setupNotice = new Notice(part(root, "setup-notice"));
    this.#verdict = new VerdictView(part(root, "verdict"));
    this.#share = new Share(part(root, "share"));
    this.#zoom = new Zoom(root);
    this.#saves = new Saves(rules.name);
    this.#tasks = new Tasks(root, {
      onRequest: (route, body) => this.#share.showRequest(this.#request = { route, body }),
      onIdle: () => this.game || this.#drawEmpty(),
    });
    this.#player = new Player(root, (position, slideMs) =>
      this.#change((game) => game.seek(position), slideMs));
    onPress(root, "undo", () => this.#act((game) => game.undo(), "Undone"));
    onPress(root, "restart", () => this.#act((game) => game.restart(), "Back at the start"));
    onPress(root, "hint", () => this.#hint());
    onPress(root, "solve", () => this.#findPlan(false));
  }

  /**
   * Shows the game of the history's current entry. A new entry opens its link; one without a link,
   * or with that of the game on show, goes on with the latest game.
   * @param {URLSearchParams} fields
   */
  enter(fields) {
    const goesOn = [...fields].length === 0 || location.hash === this.game?.deal.address;
    const saved = this.#saves.resumeEntry() ?? (goesOn ? this.#saves.resumeLatest() : undefined);
    if (saved) {
      history.replaceState(history.state, "", saved.deal.address);
      this.#show(saved);
      return;
    }
    this.game = undefined;
    this.#link = fields;
    this.#rules.openLink(fields);
    this.#drawEmpty();
  }

  /** The view is going out of sight, or to another entry. */
  leave() {
    this.#player.pause();
    this.#tasks.cancel();
    this.notice.clear();
    this.#saves.flush();
  }

  /** @param {Task} task */
  run(task) {
    this.#player.pause();
    this.notice.clear();
    this.#tasks.run(task);
  }

  /**
   * Starts a game, in a new entry of the history unless the current one has none. The board comes
   * into sight, ready for the keys.
   * @param {SavedGame} saved
   * @param {string} [note] on how it was read
   */
  open(saved, note) {
    this.#saves.begin(saved.deal.address, this.game !== undefined);
    this.#show({ ...saved, progress: { request: this.#request, ...saved.progress } });
    scrollTo(0, 0);
    part(this.#root, "board").focus({ preventScroll: true });
    if (note) this.notice.show("note", note);
  }

  /** @param {string} steps legal ones, made by the player */
  move(steps) {
    this.#act((game) => {
      for (const step of steps) game.move(step);
    });
    if (this.game?.board.isSolved()) this.#rules.onWin?.(this.game);
  }

  /** Shows news about the game, and has it spoken. */
  refresh() {
    this.#verdict.forget();
    this.#draw(0);
  }

  /** @param {SavedGame} saved */
  #show(saved) {
    this.#player.pause();
    const game = this.game = new Game(this.#rules.boardOf(saved.deal), saved);
    this.#request = game.progress.request;
    this.#share.showRequest(this.#request);
    this.#share.showLink(game.deal.address);
    this.#rules.onShow(game);
    this.boardView.show(game.board);
    this.#zoom.show(game.board);
    this.refresh();
  }

  /** Fresh unproven hints could lead in circles, so a plan serves for as long as it is followed. */
  #hint() {
    if (this.game?.plan?.optimal === undefined) {
      this.#findPlan(true);
      return;
    }
    this.#player.pause();
    this.game.progress.isHinted = true;
    this.refresh();
  }

  /** @param {boolean} isHint */
  #findPlan(isHint) {
    const { game } = this;
    if (!game) return;
    this.run({
      notice: this.notice,
      busyText: isHint ? "Looking for a good move…" : "Solving…",
      work: async (calls) => {
        game.follow(await this.#rules.findPlan(game, calls, isHint));
        Object.assign(game.progress, { isHinted: isHint, request: this.#request });
        this.refresh();
        if (!isHint) this.#player.play();
      },
    });
  }

  /**
   * @param {(game: Game<Kind>) => void} action
   * @param {string} [words]
   */
  #act(action, words) {
    this.#player.pause();
    this.#change(action, SLIDE_MS, words);
  }

  /**
   * @param {(game: Game<Kind>) => void} action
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
      this.notice.clear();
      const step = game.moveCount > countBefore ? game.lastStep : undefined;
      if (!this.#player.isPlaying) announce(words ?? (step ? game.board.describe(step) : "Back"));
    }
    this.#draw(slideMs);
  }

  /** @param {number} slideMs */
  #draw(slideMs) {
    const { game } = this;
    if (!game) return;
    const { board, plan } = game;
    this.#zoom.follow();
    this.boardView.draw(this.#rules.markedCells?.(game) ?? [], slideMs);
    fill(part(this.#root, "move-count"), formatNumber(game.moveCount));
    fill(part(this.#root, "misplaced"), formatNumber(board.misplaced()));
    this.#enable(["undo", "restart"], game.moveCount > 0);
    this.#enable(["hint", "solve"], !game.deal.unsolvable && !board.isSolved());
    this.#rules.onDraw(game);
    this.#verdict.show(
      commonVerdict(game, (step) => this.#rules.advise(game, step)) ?? this.#rules.verdict(game));
    this.#player.show(plan?.shown ? plan.moves : "", game.position);
    this.#saves.update(() => game.save());
  }

  #drawEmpty() {
    this.boardView.clear();
    this.#enable(["undo", "restart", "hint", "solve"], false);
    this.#player.show("", 0);
    for (const score of this.#root.querySelectorAll(".scores dd")) fill(score, "–");
    /** @type {(label: string, link: URLSearchParams) => {label: string, run: () => void}} */
    const offer = (label, link) => ({ label, run: () => this.#rules.openLink(link) });
    const offers = [offer("Load it again", this.#link), offer("Start with a sample", new URLSearchParams())];
    this.#verdict.forget();
    this.#verdict.show(this.#tasks.isBusy ? { text: "" } : { text: "No board is loaded.", offers });
  }

  /**
   * @param {string[]} names
   * @param {boolean} enabled
   */
  #enable(names, enabled) {
    for (const name of names) setEnabled(part(this.#root, name), enabled);
  }
}
