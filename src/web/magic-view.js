// The magic board's view.

import { boardFromField, boardToField, writeAddress } from "./address.js";
import { BoardView } from "./board-view.js";
import { input, onPress, onSubmit, part, setEnabled } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { MagicBoard, OPERATIONS, clockwise, pictured } from "./magic-board.js";
import { Stage } from "./stage.js";
import { countMoves, describeIgnored } from "./words.js";

/** @import { Label } from "./board.js" */
/** @import { Deal } from "./game.js" */
/** @import { Calls } from "./tasks.js" */

const SAMPLE = "2 6 8 4 5 7 3 1";
const DEFAULT_START = "1 2 3 4 5 6 7 8";

/** @param {Label[]} labels quoted where one could be misread */
function labelsToText(labels) {
  const isPlain = labels.every((label) => /^[\p{L}\p{N}\p{So}]+$/u.test(String(label)));
  return isPlain ? labels.join(" ") : JSON.stringify(labels);
}

/** @param {Label[]} labels in another order, which is never the same */
function shuffled(labels) {
  for (;;) {
    const order = labels.map((label) => ({ label, key: Math.random() }))
      .sort((a, b) => a.key - b.key).map(({ label }) => label);
    if (order.some((label, place) => label !== labels[place])) return order;
  }
}

export class MagicView {
  #goalView;
  #controls;
  /** @type {Stage<MagicBoard>} */
  #stage;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#stage = new Stage(root, {
      name: "magic",
      boardOf: ({ rows, goalRows }) => new MagicBoard(rows, goalRows),
      openLink: (fields) => this.#openLink(fields),
      findPlan: async ({ board }, { post }, isHint) => {
        const { moves } = await post("magic-board", { target: clockwise(board.goalRows), start: clockwise(board.rows()) });
        return { moves, optimal: true, shown: !isHint, remark: moves };
      },
      advise: (_, step) => `Apply ${step}`,
      verdict: ({ progress: { shortest = 0 } }) => ({
        text: `The target was ${countMoves(shortest)} away. Apply A, B and C, ask for a hint, or watch it solved.`,
      }),
      onShow: ({ deal }) => this.#showTarget(deal),
      onDraw: ({ hintedStep }) => {
        for (const step of Object.keys(OPERATIONS)) {
          setEnabled(part(root, step), true);
          part(root, step).classList.toggle("hinted", step === hintedStep);
        }
      },
      onEmpty: () => {
        this.#goalView.clear();
        for (const step of Object.keys(OPERATIONS)) setEnabled(part(root, step), false);
      },
    });
    this.#goalView = new BoardView(part(root, "goal-board"), "Target");
    this.#controls = { target: input(root, "target"), start: input(root, "start") };
    for (const step of Object.keys(OPERATIONS)) onPress(root, step, () => this.#stage.move(step));
    onPress(root, "shuffle", () => this.#load((calls) => this.#shuffle(calls)));
    onSubmit(root, "target-form", () => this.#load());
    listenForKeys(root);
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

  /** @param {Deal} deal */
  #showTarget({ rows, goalRows }) {
    this.#goalView.show(new MagicBoard(goalRows, goalRows));
    this.#controls.target.value = labelsToText(clockwise(goalRows));
    this.#controls.start.value = labelsToText(clockwise(rows));
  }

  /**
   * A link goes through the form, so that a bad one can be mended there.
   * @param {URLSearchParams} fields
   */
  #openLink(fields) {
    this.#controls.target.value = fields.get("target") || SAMPLE;
    this.#controls.start.value = fields.get("start") ?? "";
    this.#load();
  }

  #fields() {
    const { target, start } = this.#controls;
    return { target: boardFromField(target.value), start: boardFromField(start.value.trim()) };
  }

  /**
   * Shuffles the start as the form has it, whose labels only the service can read.
   * @param {Calls} calls
   */
  async #shuffle({ postAside }) {
    const { start = DEFAULT_START } = this.#fields();
    const { route: [labels] } = await postAside("magic-board", { start, target: start, route: true });
    this.#controls.target.value = labelsToText(shuffled(labels));
  }

  /**
   * The service reads the form; the ends of its route are the start and the target.
   * @param {(calls: Calls) => Promise<void>} [prepare] fills the form in first
   */
  #load(prepare) {
    this.#stage.run({
      notice: this.#stage.setupNotice,
      controls: this.#controls,
      busyText: "Reading the target…",
      work: async (calls) => {
        await prepare?.(calls);
        const { route, length, ignored } = await calls.post("magic-board", { ...this.#fields(), route: true });
        const [start, target] = [route[0], route.at(-1)];
        const address = writeAddress("magic", { target: boardToField(target), start: boardToField(start) });
        const deal = { rows: pictured(start), goalRows: pictured(target), address };
        this.#stage.open({ deal, progress: { shortest: length } }, describeIgnored(ignored));
      },
    });
  }
}
