// The package's entry in a browser.

import { connect } from "./client.js";

export { TaquinError } from "./exchange.js";

/** @type {typeof import("./types.js").createTaquin} */
export function createTaquin() {
  return connect((receive) => {
    // Bundlers find the worker's file only if it is named in exactly this form.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => receive({ kind: "failed", cause: message ?? "its script could not be loaded" });
    return { post: (order) => worker.postMessage(order), end: () => worker.terminate() };
  });
}
