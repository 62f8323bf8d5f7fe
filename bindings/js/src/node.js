// The package's entry in Node.

import { Worker } from "node:worker_threads";

import { connect } from "./client.js";

export { TaquinError } from "./exchange.js";

/** @type {typeof import("./types.js").createTaquin} */
export function createTaquin() {
  return connect((receive) => {
    // A worker would inherit flags such as --input-type, with which it cannot start.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive);
    worker.on("error", (error) => receive({ kind: "failed", cause: String(error) }));
    return {
      post: (order) => worker.postMessage(order),
      end: () => void worker.terminate(),
      keepProcessAlive: (isWanted) => (isWanted ? worker.ref() : worker.unref()),
    };
  });
}
