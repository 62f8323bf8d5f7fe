// The caller's side: keeps the calls in a queue, and gives them to the worker one at a time.

import { TaquinError, readReply, writeRequest } from "./exchange.js";

/** @import { Job, Order, Report } from "./messages.js" */
/** @import { CallOptions, Taquin } from "./types.js" */

/**
 * @typedef {object} Thread a worker, in a browser or in Node
 * @property {(order: Order) => void} post
 * @property {() => void} end
 * @property {(isWanted: boolean) => void} [keepProcessAlive]
 */

/** @typedef {(receive: (report: Report) => void) => Thread} StartThread */
/** @typedef {{job: Job, resolve: (json: string) => void, reject: (cause: unknown) => void}} Call */

/**
 * Refuses other options, since a call that ignored a bare signal or a time limit would not stop.
 * @param {CallOptions} [options]
 */
function signalOf(options) {
  const { signal, ...others } = options ?? {};
  const isRight = !(options instanceof AbortSignal) && Object.keys(others).length === 0
    && (!signal || "throwIfAborted" in signal);
  if (!isRight) throw new TypeError("a call's second argument must be { signal }, with an AbortSignal");
  return signal;
}

class Client {
  #thread;
  /** @type {Set<Call>} in the order in which they were made */
  #waiting = new Set();
  /** @type {Call | undefined} it may have been rejected already */
  #running;
  /** @type {TaquinError | undefined} why no call can be made any more */
  #end;
  #onReady;
  #onFailure;

  /**
   * @param {StartThread} startThread
   * @param {(routes: string[]) => void} onReady
   * @param {(cause: TaquinError) => void} onFailure
   */
  constructor(startThread, onReady, onFailure) {
    this.#onReady = onReady;
    this.#onFailure = onFailure;
    this.#thread = startThread((report) => this.#receive(report));
  }

  /**
   * @param {Job} job
   * @param {CallOptions} [options]
   * @returns {Promise<string>} the reply's JSON
   */
  async run(job, options) {
    const signal = signalOf(options);
    signal?.throwIfAborted();
    if (this.#end) throw this.#end;
    let abort = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const call = { job, resolve, reject };
        abort = () => this.#abort(call, signal?.reason);
        signal?.addEventListener("abort", abort);
        this.#waiting.add(call);
        this.#startNext();
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /** @param {TaquinError} cause what the open calls and all later ones reject with */
  close(cause) {
    if (this.#end) return;
    this.#end = cause;
    // Chromium lets a worker that is busy run on for two seconds after it is terminated.
    this.#thread.post({ kind: "abort" });
    this.#thread.end();
    for (const call of [this.#running, ...this.#waiting]) call?.reject(cause);
    this.#waiting.clear();
  }

  /**
   * @param {Call} call
   * @param {unknown} reason
   */
  #abort(call, reason) {
    if (call === this.#running) this.#thread.post({ kind: "abort" });
    this.#waiting.delete(call);
    call.reject(reason);
  }

  #startNext() {
    if (this.#running) return;
    const [next] = this.#waiting;
    this.#thread.keepProcessAlive?.(next !== undefined);
    if (!next) return;
    this.#waiting.delete(next);
    this.#running = next;
    this.#thread.post(next.job);
  }

  /** @param {Report} report */
  #receive(report) {
    if (this.#end) return;
    if (report.kind === "failed") {
      const cause = new TaquinError(`the worker failed: ${report.cause}`, "internal");
      this.close(cause);
      this.#onFailure(cause);
      return;
    }
    if (report.kind === "ready") this.#onReady(report.routes);
    else this.#running?.resolve(report.json);
    this.#running = undefined;
    this.#startNext();
  }
}

/** @param {string} route */
function methodName(route) {
  return route.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * @param {Client} client
 * @param {string[]} routes
 * @returns {Taquin}
 */
function methodsOf(client, routes) {
  /** @type {(route: string) => (request?: object, options?: CallOptions) => Promise<unknown>} */
  const method = (route) => async (request = {}, options) =>
    readReply(await client.run({ kind: "call", route, json: writeRequest(request) }, options));
  /** @type {Pick<Taquin, "loadTable" | "close">} */
  const others = {
    async loadTable(name, options) {
      if (!["string", "undefined"].includes(typeof name)) throw new TypeError("a table's name must be a string");
      readReply(await client.run({ kind: "table", name }, options));
    },
    close: () => client.close(new TaquinError("this taquin has been closed", "shutting_down")),
  };
  return /** @type {Taquin} */ ({ ...Object.fromEntries(routes.map((route) => [methodName(route), method(route)])), ...others });
}

/**
 * @param {StartThread} startThread
 * @returns {Promise<Taquin>}
 */
export function connect(startThread) {
  return new Promise((resolve, reject) => {
    const client = new Client(startThread, (routes) => resolve(methodsOf(client, routes)), reject);
  });
}
