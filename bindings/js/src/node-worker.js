// The worker in Node.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { parentPort } from "node:worker_threads";

import { serve } from "./engine.js";

parentPort?.on("message", serve({
  post: (report) => parentPort?.postMessage(report),
  readMessages: () => setImmediate(),
  wasmBinary: readFileSync(new URL("./taquin.wasm", import.meta.url)),
}));
