// Runs a view's work with the server, one task at a time. Starting a task or cancelling ends the
// one before at its pending call, so a late reply can never reach the page; closing that call's
// connection also stops the search on the server.

import { ServiceError, fetchText, postJson } from "./client.js";

/** @import { Notice } from "./notice.js" */

/**
 * @typedef {object} Calls
 * @property {(route: string, fields: object) => Promise<any>} post
 * @property {(route: string, fields: object) => Promise<any>} postAside not the "last request"
 * @property {(route: string) => Promise<string>} get
 */

/**
 * @typedef {object} Task
 * @property {Notice} notice where its progress and failure show
 * @property {string} busyText
 * @property {(calls: Calls) => Promise<void>} work
 * @property {Record<string, HTMLElement>} [controls] by the request's field that each one feeds
 */

/** Most replies come sooner, and a spinner would only flicker. */
const BUSY_AFTER_MS = 300;

export class Tasks {
  #root;
  #onRequest;
  /** @type {{task: Task, controller: AbortController} | undefined} */
  #latest;

  /**
   * @param {HTMLElement} root the view, which has the attribute data-busy while a task runs
   * @param {(route: string, body: string) => void} [onRequest]
   */
  constructor(root, onRequest) {
    this.#root = root;
    this.#onRequest = onRequest;
  }

  /** Ends the latest task, and clears what it left on the page. */
  cancel() {
    if (!this.#latest) return;
    const { task, controller } = this.#latest;
    this.#latest = undefined;
    controller.abort();
    task.notice.clear();
    for (const control of Object.values(task.controls ?? {})) control.ariaInvalid = null;
    this.#root.toggleAttribute("data-busy", false);
  }

  /** @param {Task} task */
  async run(task) {
    this.cancel();
    const controller = new AbortController();
    const { signal } = controller;
    this.#latest = { task, controller };
    this.#root.toggleAttribute("data-busy", true);

    let waiting = false;
    const timer = setTimeout(() => waiting || showBusy(task.busyText), BUSY_AFTER_MS);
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
      if (!signal.aborted) this.#root.toggleAttribute("data-busy", false);
    }
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onRetry
   * @returns {Calls}
   */
  #calls(signal, onRetry) {
    return {
      post: (route, fields) => {
        const body = JSON.stringify(fields);
        this.#onRequest?.(route, body);
        return postJson(route, body, signal, onRetry);
      },
      postAside: (route, fields) => postJson(route, JSON.stringify(fields), signal, onRetry),
      get: (route) => fetchText(route, { signal }, onRetry),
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
