// The worker's side: runs the orders of client.js in the WebAssembly module, one after another.

import createModule from "./taquin.js";

/** @import { Order, Report } from "./messages.js" */
/** @import { EngineModule } from "./taquin.js" */

/**
 * @typedef {object} Host what differs between a browser and Node
 * @property {(report: Report) => void} post
 * @property {() => Promise<void>} readMessages resolves once the waiting messages have been read
 * @property {Uint8Array} [wasmBinary] without it, the module is fetched
 */

/**
 * Calls a function of entry.c, whose arguments are strings. Emscripten would put them on the stack,
 * which a large board would overflow.
 * @param {EngineModule} module
 * @param {string} name
 * @param {(string | undefined)[]} texts
 */
async function callWithTexts(module, name, texts) {
  /** @type {number[]} */
  const addresses = [];
  try {
    for (const text of texts) addresses.push(text === undefined ? 0 : copyIn(module, text));
    return await module.ccall(name, "string", addresses.map(() => "number"), addresses, { async: true });
  } finally {
    for (const address of addresses) module._free(address);
  }
}

/**
 * @param {EngineModule} module
 * @param {string} text
 */
function copyIn(module, text) {
  const bytes = module.lengthBytesUTF8(text) + 1;
  const address = module._malloc(bytes);
  if (!address) throw new RangeError("out of memory");
  module.stringToUTF8(text, address, bytes);
  return address;
}

/** @param {EngineModule} module */
function routesOf(module) {
  const routes = [];
  for (let route; (route = module.UTF8ToString(module._entry_route(routes.length))); ) routes.push(route);
  return routes;
}

/**
 * Loads the module, and reports its routes or its failure.
 * @param {Host} host
 * @returns {(order: Order) => void} the handler of the client's messages
 */
export function serve({ post, readMessages, wasmBinary }) {
  /** @type {EngineModule} */
  let module;
  let isAborted = false;
  /** @param {unknown} cause */
  const fail = (cause) => post({ kind: "failed", cause: String(cause) });
  const pause = () => readMessages().then(() => isAborted);
  createModule({ wasmBinary, pause, onAbort: fail }).then((loaded) => {
    module = loaded;
    post({ kind: "ready", routes: routesOf(module) });
  }, fail);

  return (order) => {
    isAborted = order.kind === "abort";
    if (order.kind === "abort") return;
    const running = order.kind === "call"
      ? callWithTexts(module, "entry_call", [order.route, order.json])
      : callWithTexts(module, "entry_load_table", [order.name]);
    running.then((json) => post({ kind: "answered", json }), fail);
  };
}
