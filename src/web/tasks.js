// Runs a view's work with the server, one task at a time. Starting a task or cancelling ends the
// one before at its pending call, so a late reply can never reach the page; closing that call's
// connection also stops the search on the server.

import { fetchText } from "./client.js";
import { ServiceError, readReply } from "./reply.js";

/** @import { Notice } from "./notice.js" */

/**
 * @typedef {object} Calls
 * @property {(route: string, fields: object) => Promise<any>} post
 * @property {(route: string, fields: object) => Promise<any>} postAside not the "last request"
 * @property {(route: string, fields?: object) => Promise<string>} text a GET without fields
 */

/**
 * @typedef {object} Task
 * @property {Notice} notice where its progress and failure show
 * @property {string} busyText
 * @property {string} [stoppedText] to show if a move cancels it
 * @property {(calls: Calls) => Promise<void>} work is called again for a retry, and so reads its forms
 *   itself
 * @property {Record<string, HTMLElement>} [controls] by the request's field that each one feeds
 */

/** Most replies come sooner, and a spinner would only flicker. */
const BUSY_AFTER_MS = 300;

export class Tasks {
  #root;
  #listeners;
  /** @type {{task: Task, controller: AbortController} | undefined} */
  #latest;

  /**
   * @param {HTMLElement} root the view, which has the attribute data-busy while a task runs
   * @param {{onRequest?: (route: string, body: string) => void, onIdle?: () => void}} [listeners]
   */
  constructor(root, listeners = {}) {
    this.#root = root;
    this.#listeners = listeners;
  }

  /** Ends the latest task, and clears what it left on the page. */
  cancel() {
    if (!this.#latest) return;
    const { task, controller } = this.#latest;
    this.#latest = undefined;
    controller.abort();
    task.notice.clear();
    for (const control of Object.values(task.controls ?? {})) control.ariaInvalid = null;
    this.#setIdle();
  }

  get isBusy() {
    return this.#root.hasAttribute("data-busy");
  }

  /** The task that is waiting for the server, if one is. */
  get pending() {
    return this.isBusy ? this.#latest?.task : undefined;
  }

  #setIdle() {
    this.#root.toggleAttribute("data-busy", false);
    this.#listeners.onIdle?.();
  }

  /** @param {Task} task */
  async run(task) {
    this.cancel();
    const controller = new AbortController();
    const { signal } = controller;
    this.#latest = { task, controller };
    this.#root.toggleAttribute("data-busy", true);

    let waiting = false;
    const timer = setTimeout(() => waiting || signal.aborted || showBusy(task.busyText), BUSY_AFTER_MS);
    /** @param {string} text */
    const showBusy = (text) => {
      waiting = true;
      task.notice.show("busy", text, { label: "Cancel", run: () => this.cancel() });
    };
    try {
      await task.work(this.#calls(signal, () => showBusy("The server is busy. Trying again…")));
      if (!signal.aborted) task.notice.clearBusy();
    } catch (error) {
      if (!signal.aborted) this.#report(task, error);
    } finally {
      clearTimeout(timer);
      if (!signal.aborted) this.#setIdle();
    }
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onRetry
   * @returns {Calls}
   */
  #calls(signal, onRetry) {
    /** @type {Calls["text"]} */
    const text = (route, fields) => fetchText(route, fields, signal, onRetry);
    return {
      post: async (route, fields) => {
        this.#listeners.onRequest?.(route, JSON.stringify(fields));
        return readReply(await text(route, fields));
      },
      postAside: async (route, fields) => readReply(await text(route, fields)),
      text,
    };
  }

  /**
   * @param {Task} task
   * @param {unknown} error
   */
  #report(task, error) {
    if (!(error instanceof ServiceError)) {
      task.notice.show("error", `The page failed: ${error}`);
      reportError(error);
      return;
    }
    const retry = { label: "Try again", run: () => this.run(task) };
    task.notice.show("error", error.message, error.retryable ? retry : undefined);
    task.controls?.[error.field]?.setAttribute("aria-invalid", "true");
  }
}
