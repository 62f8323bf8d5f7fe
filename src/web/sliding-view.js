// The sliding puzzle's view.

import { boardFromField, boardToField, writeAddress } from "./address.js";
import { BoardView } from "./board-view.js";
import { Board } from "./board.js";
import { ServiceError } from "./client.js";
import { announce, fill, onPress, onSubmit, part, select, setEnabled } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { TILE_DIRECTIONS } from "./sliding-board.js";
import { GOAL_NAMES, readGame } from "./sliding-game.js";
import { SlidingSetup } from "./sliding-setup.js";
import { Stage } from "./stage.js";
import { countMoves, formatDuration, formatNumber, sentence, shorten } from "./words.js";

/** @import { Plan } from "./game.js" */
/** @import { Notice } from "./notice.js" */
/** @import { SlidingGame, Spelling, Unsolvable } from "./sliding-game.js" */
/** @import { Verdict } from "./verdict.js" */

const FIRST_BOARD = "1,2,3,4/10,14,6,7/5,0,15,8/9,13,12,11";
const MAX_PICTURED_GOAL_SIDE = 8;
const MAX_QUOTED_LENGTH = 24;

/** @param {SlidingGame} game */
function addressOf(game) {
  const { board, goal, blank } = game.spelling();
  return writeAddress("sliding", { board: boardToField(board), goal: goal && boardToField(goal), blank });
}

/** @param {SlidingGame} game */
function markedCells({ board, unsolvable, hintedStep }) {
  if (unsolvable) return unsolvable.swap.map((label) => board.tiles.indexOf(board.labels.indexOf(label)));
  return hintedStep ? [board.cellToward(hintedStep)] : [];
}

/**
 * @param {any} reply of /solve or /hint, solved
 * @param {boolean} shown
 * @returns {Plan}
 */
function planOf({ moves, optimal, lower_bound: lowerBound, stats }, shown) {
  const bound = optimal ? "" : ` No solution is under ${countMoves(lowerBound)}.`;
  const remark = `Found in ${formatDuration(stats.elapsed_ms)}.${bound} `
    + "The letters say where the gap goes: north, east, south or west.";
  return { moves, optimal, shown, remark };
}

export class SlidingView {
  #root;
  #setup;
  #goalView;
  /** @type {Stage<SlidingGame>} */
  #stage;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#setup = new SlidingSetup(part(root, "setup"));
    this.#goalView = new BoardView(part(root, "goal-board"), "Goal");
    this.#stage = new Stage(root, {
      address: addressOf,
      markedCells,
      verdict: (game) => this.#verdict(game),
      onDraw: ({ board, unsolvable }) => {
        fill(part(root, "scatter"), formatNumber(board.scatter()));
        for (const name of ["hint", "solve"]) {
          setEnabled(part(root, name), !unsolvable && !board.isSolved());
        }
      },
    });
    this.#stage.boardView.onPress((cell, swipeStep) => this.#slide(cell, swipeStep));
    onPress(root, "hint", () => this.#hint());
    onPress(root, "solve", () => this.#solve());
    onSubmit(root, "scramble-form", () => this.#scramble());
    onSubmit(root, "paste-form", () =>
      this.#load(this.#setup.pastedFields(), this.#stage.setupNotice, this.#setup.pasteControls()));
    listenForKeys(root, {
      ArrowUp: () => this.#step("S"),
      ArrowRight: () => this.#step("W"),
      ArrowDown: () => this.#step("N"),
      ArrowLeft: () => this.#step("E"),
    });
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    const board = boardFromField(fields.get("board"));
    if (this.#stage.game && (!board || location.hash === this.#stage.address())) {
      this.#stage.resume();
      return;
    }
    const goal = boardFromField(fields.get("goal"));
    const blank = fields.get("blank") ?? undefined;
    this.#load(board ? { board, goal, blank } : { board: FIRST_BOARD }, this.#stage.notice);
  }

  leave() {
    this.#stage.suspend();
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
  #open(game) {
    const { goalRows, width, height } = game.board;
    const goal = new Board(goalRows, goalRows);
    goal.blank = game.board.blank;
    const isPictured = Math.max(width, height) <= MAX_PICTURED_GOAL_SIDE;
    if (isPictured) this.#goalView.show(goal);
    part(this.#root, "goal-board").hidden = !isPictured;
    fill(part(this.#root, "goal-title"), game.goalName ? `Goal: ${GOAL_NAMES[game.goalName]}` : "Goal");
    part(this.#root, "goal-card").hidden = false;
    this.#setup.match(game);
    this.#stage.open(game);
  }

  /**
   * @param {Spelling} spelling
   * @param {Notice} notice
   * @param {Record<string, HTMLElement>} [controls] of the form that it came from
   */
  #load(spelling, notice, controls) {
    this.#stage.run({
      notice,
      controls,
      busyText: "Reading the board…",
      work: async ({ post }) => {
        const { game, ignored } = await readGame(post, spelling);
        this.#open(game);
        const quoted = ignored.map((text) => `“${shorten(text, MAX_QUOTED_LENGTH)}”`).join(", ");
        if (quoted) notice.show("note", `Not read as part of the board: ${quoted}.`);
        if (controls) this.#stage.focus();
      },
    });
  }

  #scramble() {
    const fields = this.#setup.scrambleFields();
    this.#stage.run({
      notice: this.#stage.setupNotice,
      controls: this.#setup.scrambleControls(),
      busyText: "Scrambling…",
      work: async ({ post, postAside }) => {
        const { boards: [dealt], reason } = await post("scramble", fields);
        if (!dealt) throw new ServiceError(`No board was dealt. ${sentence(reason)}`);
        const { game } = await readGame(postAside, { board: dealt.board, goal: fields.goal });
        game.shortest = fields.length;
        this.#open(game);
        this.#stage.focus();
      },
    });
  }

  /** Fresh unproven hints could lead in circles, so a plan serves for as long as it is followed. */
  #hint() {
    const { game } = this.#stage;
    if (!game) return;
    game.takeHint();
    if (game.plan) {
      this.#stage.refresh();
      return;
    }
    this.#stage.run({
      notice: this.#stage.notice,
      busyText: "Looking for a good move…",
      work: async ({ post }) => this.#stage.follow(planOf(await post("hint", game.spelling()), false)),
    });
  }

  #solve() {
    const { game, notice } = this.#stage;
    if (!game) return;
    const mode = select(this.#root, "mode").value;
    this.#stage.run({
      notice,
      busyText: mode === "optimal" ? "Looking for a proof. This can take a while…" : "Solving…",
      work: async ({ post }) => {
        const reply = await post("solve", { ...game.spelling(), mode });
        if (reply.status === "solved") {
          this.#stage.follow(planOf(reply, true));
          return;
        }
        notice.show("note", `Time ran out before a proof. No solution is under ${
          countMoves(reply.lower_bound)}; “Best found quickly” always finds one.`);
      },
    });
  }

  /**
   * @param {SlidingGame} game
   * @returns {Verdict}
   */
  #verdict(game) {
    const { board, plan, hintedStep, unsolvable, shortest } = game;
    if (unsolvable) return this.#unsolvableVerdict(game, unsolvable);
    if (!plan) {
      const par = shortest === undefined ? "" : `This board was ${countMoves(shortest)} from solved. `;
      return { text: `${par}Slide the tiles into place, ask for a hint, or watch it solved.` };
    }
    const left = `${countMoves(plan.moves.length - game.position)} to go`;
    if (!hintedStep) return { text: `On the hinted way, with ${left}.` };
    const label = shorten(String(board.labelAt(board.cellToward(hintedStep))), MAX_QUOTED_LENGTH);
    const headline = `Slide ${label} ${TILE_DIRECTIONS[hintedStep]}`;
    return { headline, proven: plan.optimal, text: `${left}, this one included.` };
  }

  /**
   * @param {SlidingGame} game
   * @param {Unsolvable} unsolvable
   * @returns {Verdict}
   */
  #unsolvableVerdict(game, { reason, swap: [first, second], reachable_goals: goals = [] }) {
    /** @param {Partial<Spelling>} change */
    const reload = (change) => this.#load({ ...game.spelling(), ...change }, this.#stage.notice);
    const partner = new Map([[first, second], [second, first]]);
    const swap = {
      label: `Swap ${[first, second].map((label) => shorten(String(label), MAX_QUOTED_LENGTH)).join(" and ")}`,
      run: () => reload({
        board: game.board.rows().map((row) => row.map((label) => partner.get(label) ?? label)),
      }),
    };
    const otherGoals = goals.map((goal) => ({
      label: `Aim for ${(GOAL_NAMES[goal] ?? goal).toLowerCase()}`,
      run: () => reload({ goal }),
    }));
    return { headline: "Unsolvable", text: sentence(reason), offers: [swap, ...otherGoals] };
  }
}
