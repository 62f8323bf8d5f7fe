// What the two puzzles' views share: a game on show, the controls that act on it, and its place in
// the browser's history. Every change of the board passes through here and cancels the request in
// flight, which was about the board before.

import { BoardView } from "./board-view.js";
import { announce, fill, fillFromTemplate, onPress, part, setEnabled } from "./dom.js";
import { Game } from "./game.js";
import { jumpToTop } from "./jump.js";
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
 * @property {() => void} onEmpty there is no game to show
 * @property {(game: Game<Kind>) => number[]} [markedCells]
 * @property {(game: Game<Kind>) => void} [review] starts the review of a game that awaits one
 */

const UNSAVED = "This browser cannot store this game, so a reload would start it again.";
const NOT_KEPT = "This browser had no room to keep this game, so it is back at its start.";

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
  #storageNotice;
  #zoom;
  /** @type {Saves<SavedGame>} */
  #saves;
  /** The link that the stage is waiting for, while it has no game. */
  #link = new URLSearchParams();
  /** @type {{route: string, body: string} | undefined} */
  #request;
  /** Whether the user has been told that the game on show is not stored. */
  #hasWarned = false;
  /** What to tell the user once the link has been opened. */
  #linkNote = "";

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
    this.#storageNotice = new Notice(part(root, "storage-notice"));
    this.#verdict = new VerdictView(part(root, "verdict"));
    this.#share = new Share(part(root, "share"), () => this.#dealAgain());
    this.#zoom = new Zoom(root);
    this.#saves = new Saves(rules.name, () => this.#warnUnsaved());
    this.#tasks = new Tasks(root, {
      onRequest: (route, body) => this.#share.showRequest(this.#request = { route, body }),
      onIdle: () => (this.game ? this.#drawVerdict(this.game) : this.#drawEmpty()),
    });
    this.#player = new Player(root, (position, slideMs) =>
      this.#change((game) => game.seek(position), slideMs));
    onPress(root, "undo", () => this.#act((game) => game.undo(), "Undone"));
    onPress(root, "restart", () => this.#act((game) => game.restart(), "Back at the start. Undo returns to your moves"));
    onPress(root, "hint", () => this.#hint());
    onPress(root, "solve", () => this.#findPlan(false));
  }

  /**
   * Shows the game of the history's current entry, or else opens the entry's link. An entry without a
   * link goes on with the latest game.
   * @param {URLSearchParams} fields
   * @param {boolean} isPageLoad the entry may then have lost its id to the browser's error page
   */
  enter(fields, isPageLoad) {
    const saves = this.#saves;
    const isNewEntry = !saves.hasEntryId;
    const isDealtAgain = isNewEntry && location.hash === this.game?.deal.address;
    const goesOn = [...fields].length === 0 || isDealtAgain;
    let saved = saves.resumeEntry() ?? (goesOn ? saves.resumeLatest() : undefined);
    if (isNewEntry && isPageLoad) saved ??= saves.resumeMatching(({ deal }) => deal.address === location.hash);
    this.#linkNote = saved || isNewEntry ? "" : NOT_KEPT;
    if (saved) {
      this.#resume(saved);
      // Following the link of the game on show has replaced its entry, which it now has back.
      if (isDealtAgain) this.#dealAgain();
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
    jumpToTop();
    part(this.#root, "board").focus({ preventScroll: true });
    const notes = `${this.#linkNote} ${note ?? ""}`.trim();
    this.#linkNote = "";
    if (notes) this.notice.show("note", notes);
  }

  /** @param {Plan} plan to show on a copy of the game, from which a button leads back */
  watch(plan) {
    if (!this.game) return;
    const { deal, progress: { shortest, original = this.#saves.currentId } } = this.game;
    this.open({ deal, steps: plan.before, progress: { plan, shortest, original } });
  }

  /** @param {SavedGame} saved that the current entry has */
  #resume(saved) {
    history.replaceState(history.state, "", saved.deal.address);
    this.#show(saved);
    this.#reviewIfDue();
  }

  /** @param {string} id */
  #returnTo(id) {
    this.leave();
    const saved = this.#saves.resume(id);
    if (saved) this.#resume(saved);
    else this.notice.show("note", "This browser had no room to keep that game.");
  }

  /** Opens the puzzle on show as it was dealt. The game so far keeps its entry of the history. */
  #dealAgain() {
    if (!this.game) return;
    const { deal, moveCount, progress: { shortest } } = this.game;
    this.leave();
    if (moveCount > 0) this.open({ deal, progress: { shortest } });
    else jumpToTop();
  }

  #reviewIfDue() {
    if (this.game?.awaitsReview) this.#rules.review?.(this.game);
  }

  #warnUnsaved() {
    if (!this.#hasWarned) this.#storageNotice.show("note", UNSAVED);
    this.#hasWarned = true;
  }

  /** @param {string} steps legal ones, made by the player */
  move(steps) {
    this.#act((game) => {
      for (const step of steps) game.move(step);
    });
    this.#reviewIfDue();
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
    this.#hasWarned = false;
    this.#storageNotice.clear();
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
    if (!this.game?.hasPlanForHints) {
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
      stoppedText: `The board changed, so the search for ${isHint ? "a hint" : "a solution"} was stopped.`,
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
      const stoppedText = this.#tasks.pending?.stoppedText;
      this.#tasks.cancel();
      this.notice.clear();
      if (stoppedText) this.notice.show("note", stoppedText);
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
    this.#enable(["undo"], game.canUndo);
    this.#enable(["restart"], game.moveCount > 0);
    this.#enable(["hint", "solve"], !game.deal.unsolvable && !board.isSolved());
    this.#rules.onDraw(game);
    this.#drawVerdict(game);
    this.#player.show(plan?.shown ? plan.moves : "", game.position);
    this.#saves.update(() => game.save());
  }

  /** @param {Game<Kind>} game */
  #drawVerdict(game) {
    const verdict = commonVerdict(game, (step) => this.#rules.advise(game, step)) ?? this.#rules.verdict(game);
    const { original } = game.progress;
    const offers = [...verdict.offers ?? []];
    if (this.#rules.review && game.awaitsReview && !this.#tasks.isBusy) {
      offers.push({ label: "Review my moves", run: () => this.#reviewIfDue() });
    }
    if (original) offers.push({ label: "Back to my game", run: () => this.#returnTo(original) });
    this.#verdict.show({ ...verdict, offers });
  }

  #drawEmpty() {
    this.#rules.onEmpty();
    this.#share.clear();
    this.#storageNotice.clear();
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
