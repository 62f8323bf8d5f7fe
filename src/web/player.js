// Plays a solution: its letters, a slider, and buttons to step, play and pause.

import { copyOnPress } from "./clipboard.js";
import { fill, fillFromTemplate, input, make, onPress, part, select, setEnabled } from "./dom.js";
import { releaseFocus } from "./notice.js";
import { formatNumber } from "./words.js";

const LETTERS_PER_PAGE = 100;
export const SLIDE_MS = 140;

/** Steps a second, each about three times the one before. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000];
const USUAL_SPEED = 3;
/** A new solution starts at a speed that ends it within this time. */
const MAX_USUAL_S = 90;
const BRIEF_NUMBERS = new Intl.NumberFormat("en", { notation: "compact" });

export class Player {
  #root;
  #seek;
  #slider;
  #moves = "";
  #position = 0;
  /** The pending animation frame; 0 while paused. */
  #frame = 0;
  /** The length of the solution that the speeds on offer are for. */
  #offeredFor = 0;

  /**
   * @param {HTMLElement} root the view, with the parts "player" and "letters"
   * @param {(position: number, slideMs: number) => void} seek moves the board, then calls `show`
   */
  constructor(root, seek) {
    this.#root = root;
    this.#seek = seek;
    fillFromTemplate(part(root, "letters"), "letters-template");
    this.#slider = input(root, "slider");
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    onPress(root, "back", () => this.#jump(this.#position - 1));
    onPress(root, "forward", () => this.#jump(this.#position + 1));
    onPress(root, "play", () => (this.isPlaying ? this.pause() : this.play()));
    copyOnPress(root, "copy-moves", () => this.#moves);
    this.pause();
  }

  get isPlaying() {
    return this.#frame !== 0;
  }

  /**
   * @param {string} moves none hides the player
   * @param {number} position
   */
  show(moves, position) {
    this.#moves = moves;
    this.#position = position;
    for (const element of [part(this.#root, "player"), part(this.#root, "letters")]) {
      if (!moves) releaseFocus(element);
      element.hidden = !moves;
    }
    if (!moves) return;
    if (moves.length !== this.#offeredFor) this.#offerSpeeds(moves.length);
    const [done, total] = [formatNumber(position), formatNumber(moves.length)];
    this.#slider.max = String(moves.length);
    this.#slider.valueAsNumber = position;
    this.#slider.ariaValueText = `move ${done} of ${total}`;
    fill(part(this.#root, "position"), `Move ${done} of ${total}`);
    setEnabled(part(this.#root, "back"), position > 0);
    setEnabled(part(this.#root, "forward"), position < moves.length);
    this.#showLetters();
  }

  play() {
    this.pause();
    if (!this.#moves) return;
    this.#seek(this.#position < this.#moves.length ? this.#position : 0, 0);
    let lastMs = performance.now();
    let stepsDue = 0;
    const advance = () => {
      const nowMs = performance.now();
      const stepMs = 1000 / Number(select(this.#root, "speed").value);
      // A hidden tab gets no frames, and must not leap ahead when it comes back.
      stepsDue += Math.min(nowMs - lastMs, 250) / stepMs;
      lastMs = nowMs;
      const count = Math.floor(stepsDue);
      stepsDue -= count;
      if (count > 0) this.#seek(this.#position + count, count === 1 ? Math.min(stepMs, 240) : 0);
      if (this.#position < this.#moves.length) this.#setFrame(requestAnimationFrame(advance));
      else this.pause();
    };
    this.#setFrame(requestAnimationFrame(advance));
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#setFrame(0);
  }

  /** @param {number} length */
  #offerSpeeds(length) {
    this.#offeredFor = length;
    const speeds = SPEEDS.filter((speed) => speed <= Math.max(length / 2, 10));
    const usual = speeds.find((speed) => speed >= Math.max(USUAL_SPEED, length / MAX_USUAL_S));
    const menu = select(this.#root, "speed");
    fill(menu, ...speeds.map((speed) => new Option(`${BRIEF_NUMBERS.format(speed)}/s`, String(speed))));
    menu.value = String(usual ?? speeds.at(-1));
  }

  /** @param {number} frame */
  #setFrame(frame) {
    this.#frame = frame;
    const button = part(this.#root, "play");
    const label = this.isPlaying ? "Pause" : "Play";
    if (button.title === label) return;
    button.ariaLabel = button.title = label;
    button.classList.toggle("playing", this.isPlaying);
  }

  /** @param {number} position */
  #jump(position) {
    this.pause();
    this.#seek(position, SLIDE_MS);
  }

  /** A solution may have millions of letters: only the page with the next one is shown. */
  #showLetters() {
    const moves = this.#moves;
    const next = this.#position;
    const first = Math.floor(Math.min(next, moves.length - 1) / LETTERS_PER_PAGE) * LETTERS_PER_PAGE;
    const end = first + LETTERS_PER_PAGE;
    const isPaged = moves.length > LETTERS_PER_PAGE;
    // Every page takes the same room, so that nothing below it jumps.
    const padding = isPaged ? "\u2007".repeat(Math.max(0, end - moves.length)) : "";
    fill(part(this.#root, "moves"),
      make("span", {}, first > 0 && "…", moves.slice(first, next)),
      next < moves.length && make("mark", {}, moves[next]),
      moves.slice(next + 1, end), end < moves.length ? "…" : padding);
  }
}
