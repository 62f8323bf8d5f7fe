// The package's entry in a browser.

import { connect } from "./client.js";

export { TaquinError } from "./exchange.js";

const NO_SCRIPT = "worker.js could not be loaded. It must have the page's origin, and before version 8, "
  + "Vite needs optimizeDeps: { exclude: ['taquin'] }";

/** @type {typeof import("./types.js").createTaquin} */
export function createTaquin() {
  return connect((receive) => {
    // Bundlers find the worker's file only if it is named in exactly this form.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => receive({ kind: "failed", cause: message ?? NO_SCRIPT });
    return { post: (order) => worker.postMessage(order), end: () => worker.terminate() };
  });
}
