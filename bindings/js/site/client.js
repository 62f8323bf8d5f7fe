// Takes the place of src/web/client.js in the static site: calls go to the package, not to a server.

import { ServiceError } from "./reply.js";
import { TaquinError, createTaquin } from "./taquin/index.js";
import { sentence } from "./words.js";

/** The static site has no service, so its commands are for one that the reader runs. */
export const SERVICE_ADDRESS = "http://localhost:8080/";

/**
 * Begins to load something at once, so that it is there if the network is cut later.
 * @template Loaded
 * @param {() => Promise<Loaded>} load
 * @returns {{get: () => Promise<Loaded>, forget: () => void}} `get` loads again after a failure
 */
function preload(load) {
  /** @type {Promise<Loaded> | undefined} */
  let loading;
  const forget = () => { loading = undefined; };
  const get = () => loading ??= load().catch(() => {
    forget();
    throw new ServiceError("A part of this page could not be loaded.", { retryable: true });
  });
  // A failure is shown when a call needs the result.
  get().catch(() => {});
  return { get, forget };
}

const engine = preload(createTaquin);
const description = preload(async () => {
  const response = await fetch("openapi.json");
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
});

/**
 * @param {string} route
 * @param {any} fields
 * @param {AbortSignal} signal
 */
async function call(route, fields, signal) {
  const taquin = await engine.get();
  if (route === "render") return (await taquin.render(fields, { signal })).svg;
  const method = /** @type {"solve"} */ (route === "magic-board" ? "magicBoard" : route);
  return JSON.stringify(await taquin[method](fields, { signal }));
}

/**
 * What the body of the server's reply would be.
 * @param {string} route
 * @param {object | undefined} fields without any, the route is openapi.json
 * @param {AbortSignal} signal
 */
export async function fetchText(route, fields, signal) {
  try {
    return await (fields ? call(route, fields, signal) : description.get());
  } catch (error) {
    if (!(error instanceof TaquinError)) throw error;
    const hasFailed = error.code === "internal";
    if (hasFailed) engine.forget();
    throw new ServiceError(sentence(error.message), { retryable: hasFailed, field: error.field });
  } finally {
    signal.throwIfAborted();
  }
}
