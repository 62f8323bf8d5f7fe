// The sliding puzzle's view.

import { boardFromField } from "./address.js";
import { BoardView } from "./board-view.js";
import { Board } from "./board.js";
import { announce, fill, make, onPress, onSubmit, part, select, setEnabled } from "./dom.js";
import { keepControls } from "./kept-controls.js";
import { listenForKeys } from "./keys.js";
import { dealLevel } from "./levels.js";
import { Notice } from "./notice.js";
import { offerOwnImage } from "./own-image.js";
import { ServiceError } from "./reply.js";
import { showReview } from "./review.js";
import { OPPOSITE, SlidingBoard, TILE_DIRECTIONS } from "./sliding-board.js";
import { GOAL_NAMES, readDeal, readPasted, spell } from "./sliding-deal.js";
import { SlidingSetup } from "./sliding-setup.js";
import { Stage } from "./stage.js";
import { brief, countMoves, formatDuration, formatNumber } from "./words.js";

/** @import { Deal, Game } from "./game.js" */
/** @import { Spelling } from "./sliding-deal.js" */
/** @import { Calls } from "./tasks.js" */
/** @import { Verdict } from "./verdict.js" */
/** @typedef {Game<SlidingBoard>} SlidingGame */

const SAMPLE = "1,2,3,4/10,14,6,7/5,0,15,8/9,13,12,11";
const MAX_PICTURED_GOAL_SIDE = 8;
/** Within the service's default limits on a request's body, and on the moves in a picture. */
const MAX_MOVES_IN_HAND = 500_000;
const MAX_PICTURED_MOVES = 10_000;

/** @param {SlidingGame} game */
function markedCells({ board, deal: { unsolvable }, hintedStep }) {
  if (unsolvable) return unsolvable.swap.map((label) => board.tiles.indexOf(board.labels.indexOf(label)));
  return hintedStep ? [board.cellToward(hintedStep)] : [];
}

/**
 * With the way back to the last plan in hand, a new one is never longer than that.
 * @param {SlidingGame} game
 */
function movesInHand(game) {
  const detour = game.detour();
  const moves = detour && detour.back.map((step) => OPPOSITE[step]).reverse().join("") + detour.ahead;
  return moves && moves.length <= MAX_MOVES_IN_HAND ? moves : undefined;
}

export class SlidingView {
  #root;
  #setup;
  #goalView;
  #pictureNotice;
  /** @type {Stage<SlidingBoard>} */
  #stage;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#stage = new Stage(root, {
      name: "sliding",
      boardOf: ({ rows, goalRows }) => new SlidingBoard(rows, goalRows),
      openLink: (fields) => this.#openLink(fields),
      findPlan: (game, calls, isHint) => this.#findPlan(game, calls, isHint),
      advise: ({ board }, step) => `Slide ${brief(board.labelAt(board.cellToward(step)))} ${TILE_DIRECTIONS[step]}`,
      verdict: (game) => this.#verdict(game),
      onShow: (game) => this.#showGoal(game),
      onDraw: (game) => {
        fill(part(root, "scatter"), game.board.repeatsLabels ? "" : formatNumber(game.board.scatter()));
        showReview(part(root, "review"), game, (plan) => this.#stage.watch(plan));
      },
      onEmpty: () => {
        part(root, "goal-card").hidden = part(root, "review").hidden = true;
      },
      markedCells,
      review: (game) => this.#review(game),
    });
    keepControls(root, "taquin form");
    this.#setup = new SlidingSetup(part(root, "setup"));
    this.#goalView = new BoardView(part(root, "goal-board"), "Goal");
    this.#pictureNotice = new Notice(part(root, "picture-notice"));
    this.#stage.boardView.onPress((cell, swipeStep) => this.#slide(cell, swipeStep));
    onSubmit(root, "scramble-form", () => this.#scramble());
    onSubmit(root, "paste-form", () => this.#paste());
    onPress(root, "download", () => this.#download());
    offerOwnImage(root, this.#pictureNotice, (image) => this.#useImage(image));
    listenForKeys(root, {
      ArrowUp: () => this.#step("S"),
      ArrowRight: () => this.#step("W"),
      ArrowDown: () => this.#step("N"),
      ArrowLeft: () => this.#step("E"),
    });
  }

  /**
   * @param {URLSearchParams} fields
   * @param {boolean} isPageLoad
   */
  enter(fields, isPageLoad) {
    this.#stage.enter(fields, isPageLoad);
  }

  leave() {
    this.#stage.leave();
  }

  /** @param {string} step */
  #step(step) {
    if (!this.#stage.game) return;
    if (this.#stage.game.board.cellToward(step) >= 0) this.#stage.move(step);
    else announce(`No tile can slide ${TILE_DIRECTIONS[step]}`);
  }

  /**
   * @param {number} cell
   * @param {string} [swipeStep]
   */
  #slide(cell, swipeStep) {
    const steps = this.#stage.game?.board.stepsToward(cell);
    if (steps && steps.startsWith(swipeStep ?? "")) this.#stage.move(steps);
  }

  /** @param {SlidingGame} game */
  #showGoal({ deal, board }) {
    const isPictured = Math.max(board.width, board.height) <= MAX_PICTURED_GOAL_SIDE;
    if (isPictured) this.#goalView.show(new Board(deal.goalRows, deal.goalRows));
    part(this.#root, "goal-board").hidden = !isPictured;
    fill(part(this.#root, "goal-title"), deal.goalName ? `Goal: ${GOAL_NAMES[deal.goalName]}` : "Goal");
    part(this.#root, "goal-card").hidden = false;
    part(this.#root, "scatter-score").hidden = board.repeatsLabels;
    // Tiles that are alike would all show one piece of an image.
    setEnabled(part(this.#root, "choose-image"), !board.repeatsLabels);
    part(this.#root, "no-image").hidden = !board.repeatsLabels;
  }

  /** @param {ImageBitmap} [image] */
  #useImage(image) {
    const { game, boardView } = this.#stage;
    boardView.image = this.#goalView.image = image;
    if (!game) return;
    boardView.show(game.board);
    this.#showGoal(game);
    this.#stage.refresh();
  }

  /** @param {URLSearchParams} fields */
  #openLink(fields) {
    const board = boardFromField(fields.get("board"));
    const spelling = board
      ? { board, goal: boardFromField(fields.get("goal")), blank: fields.get("blank") ?? undefined }
      : { board: SAMPLE };
    this.#load(spelling, () => {
      this.#setup.offerToMend(fields);
      this.#paste();
    });
  }

  /**
   * @param {Spelling} spelling
   * @param {() => void} [onRefusal] in place of showing it
   */
  #load(spelling, onRefusal) {
    this.#stage.run({
      notice: this.#stage.notice,
      busyText: "Reading the board…",
      work: async ({ post }) => {
        try {
          const { deal, note } = await readDeal(post, spelling);
          this.#stage.open({ deal }, note);
          this.#setup.match(deal);
        } catch (error) {
          if (!onRefusal || !(error instanceof ServiceError) || error.retryable) throw error;
          onRefusal();
        }
      },
    });
  }

  #paste() {
    this.#stage.run({
      notice: this.#stage.setupNotice,
      controls: this.#setup.pasteControls(),
      busyText: "Reading the board…",
      work: async ({ post }) => {
        const spelling = this.#setup.pasted();
        const { deal, note } = await readPasted(post, spelling);
        const goalNote = spelling.goal ? `The goal is the one in the form: ${brief(String(spelling.goal))}.` : "";
        this.#stage.open({ deal }, `${note} ${goalNote}`.trim());
        this.#setup.match(deal);
      },
    });
  }

  #scramble() {
    this.#stage.run({
      notice: this.#stage.setupNotice,
      controls: this.#setup.orderControls(),
      busyText: "Scrambling…",
      stoppedText: "You moved on this board, so no new one was dealt.",
      work: async (calls) => this.#stage.open(await dealLevel(calls, this.#setup.order())),
    });
  }

  /**
   * @param {SlidingGame} game
   * @param {Calls} calls
   * @param {boolean} isHint
   */
  async #findPlan(game, { post }, isHint) {
    const mode = isHint ? undefined : select(this.#root, "mode").value;
    const fields = { ...spell(game.deal, game.board.rows()), mode, moves: mode === "staged" ? undefined : movesInHand(game) };
    const { status, moves, optimal, lower_bound: bound, stats } = await post(isHint ? "hint" : "solve", fields);
    const least = `None is under ${countMoves(bound)}.`;
    if (status !== "solved") {
      throw new ServiceError(`Time ran out before a proof. ${least} “Best found quickly” always finds one.`);
    }
    const remark = `Found in ${formatDuration(stats.elapsed_ms)}. ${optimal ? "" : least}`;
    return { moves, optimal, shown: !isHint, remark, isRowByRow: mode === "staged" && !optimal };
  }

  /** @param {SlidingGame} game */
  #review(game) {
    this.#stage.run({
      notice: this.#stage.notice,
      busyText: "Reviewing your moves…",
      work: async ({ postAside }) => {
        const fields = { ...spell(game.deal, game.deal.rows), moves: game.steps, review: true };
        const { best_length, best_moves, optimal_length, shortcuts } = await postAside("verify", fields);
        game.progress.review = { best_length, best_moves, optimal_length, shortcuts };
        game.progress.shortest ??= optimal_length ?? undefined;
        this.#stage.refresh();
      },
    });
  }

  #download() {
    const { game } = this.#stage;
    if (!game) return;
    this.#stage.run({
      notice: this.#pictureNotice,
      busyText: "Drawing…",
      work: async ({ text }) => {
        // The film starts where its solution does, wherever the board stands now.
        const { deal, plan } = game;
        const film = plan?.shown && plan.moves.length <= MAX_PICTURED_MOVES ? plan : undefined;
        const board = new SlidingBoard(deal.rows, deal.goalRows);
        for (const step of film?.before ?? game.steps) board.apply(step);
        const svg = await text("render", { ...spell(deal, board.rows()), tint: true, moves: film?.moves });
        const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
        make("a", { href, download: "taquin.svg" }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        if (plan?.shown && !film) this.#pictureNotice.show("note", "The solution is too long to play, so the picture is still.");
      },
    });
  }

  /**
   * @param {SlidingGame} game
   * @returns {Verdict}
   */
  #verdict({ deal, progress: { shortest } }) {
    if (deal.unsolvable) return this.#unsolvableVerdict(deal, deal.unsolvable);
    const par = shortest === undefined ? "" : `This board was ${countMoves(shortest)} from solved. `;
    return { text: `${par}Slide the tiles into place, ask for a hint, or watch it solved.` };
  }

  /**
   * @param {Deal} deal
   * @param {NonNullable<Deal["unsolvable"]>} unsolvable
   * @returns {Verdict}
   */
  #unsolvableVerdict(deal, { swap: [first, second], reachable_goals: goals = [] }) {
    const partner = new Map([[first, second], [second, first]]);
    const swap = {
      label: `Swap ${brief(first)} and ${brief(second)}`,
      run: () => this.#load(spell(deal, deal.rows.map((row) => row.map((label) => partner.get(label) ?? label)))),
    };
    const otherGoals = goals.map((goal) => ({
      label: `Aim for ${(GOAL_NAMES[goal] ?? goal).toLowerCase()}`,
      run: () => this.#load({ ...spell(deal, deal.rows), goal }),
    }));
    const goal = deal.goalName ? GOAL_NAMES[deal.goalName].toLowerCase() : brief(deal.goalRows.map((row) => row.map((label) => label || "_").join(" ")).join("/"));
    return { headline: "Unsolvable", text: `It has the wrong parity for the goal “${goal}”.`, offers: [swap, ...otherGoals] };
  }
}
