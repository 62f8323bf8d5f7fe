// Calls every route through the client that is generated from openapi.yaml. It must compile under
// `tsc --strict` with no cast, so each use of a reply also checks that reply's type.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";

/** @import {components, paths} from "./api.d.ts" */

/** @type {import("openapi-fetch").Client<paths>} */
const api = createClient({ baseUrl: process.argv[2] });
const board = "1 2 3/4 5 6/0 7 8";
const byQuery = { params: { query: { board } } };

for (const { data } of [await api.POST("/scatter", { body: { board } }), await api.GET("/scatter", byQuery)]) {
  assert.equal(data?.scatter, 2);
}

for (const { data } of [await api.POST("/solve", { body: { board } }), await api.GET("/solve", byQuery)]) {
  assert(data?.status === "solved");
  assert.equal(data.moves.toLowerCase(), "ee");
}

const { data: unsolvable } = await api.POST("/solve", { body: { board: [[2, 1], [3, null]] } });
assert(unsolvable?.status === "unsolvable");
assert.equal(unsolvable.swap.length, 2);

for (const { data } of [
  await api.POST("/hint", { body: { board, metric: "multi", moves: ["E", "E"] } }),
  await api.GET("/hint", { params: { query: { board, metric: "multi", max_nodes: 1000 } } }),
]) {
  assert(data?.status === "solved");
  assert.equal(data.next[0].slide?.moves, data.moves.slice(0, 2));
}

for (const { data } of [
  await api.POST("/verify", { body: { board, moves: "NSEE", review: true } }),
  await api.GET("/verify", { params: { query: { board, moves: "NSEE", review: true } } }),
]) {
  assert.deepEqual(data?.shortcuts?.map(({ from, to }) => to - from), [2]);
}

for (const { data } of [
  await api.POST("/scramble", { body: { scatter: 9 } }),
  await api.GET("/scramble", { params: { query: { scatter: 9 } } }),
]) {
  assert.equal(data?.boards[0].scatter, 9);
}

for (const { data } of [
  await api.POST("/magic-board", { body: { target: "21345678", operations: { S: [2, 1, 3, 4, 5, 6, 7, 8] } } }),
  await api.GET("/magic-board", { params: { query: { target: "17245368" } } }),
]) {
  assert(data?.status === "solved");
  assert.equal(data.moves.length, 1);
}

for (const { data } of [
  await api.POST("/render", { body: { board, tint: true }, parseAs: "text" }),
  await api.GET("/render", { ...byQuery, parseAs: "text" }),
]) {
  assert(data?.startsWith("<svg"));
}

/** @param {components["schemas"]["BatchLines"]} items */
const toLines = (items) => items.map((item) => JSON.stringify(item)).join("\n");
const { response } = await api.POST("/batch", {
  body: [{ op: "scatter", id: 1, board }, { op: "magic-board", target: "1" }],
  bodySerializer: toLines,
  parseAs: "stream",
});
/** @type {components["schemas"]["BatchReplies"]} */
const [scored, refused] = (await response.text()).trim().split("\n").map((line) => JSON.parse(line));
assert("scatter" in scored && scored.scatter === 2);
assert("error" in refused && refused.error.code === "invalid_board");

const { error } = await api.POST("/solve", { body: { board: "1 1/2 0" } });
assert.equal(error?.code, "invalid_board");

// @ts-expect-error: the types must also refuse what the server does.
assert((await api.POST("/solve", { body: { board, mode: "fast" } })).error);

assert.equal((await api.GET("/healthz")).data?.status, "alive");
assert.equal((await api.GET("/readyz")).data?.status, "ready");
assert((await api.GET("/info")).data?.tables.some(({ name }) => name === "4x4"));
assert((await api.GET("/openapi.json")).data);
assert((await api.GET("/openapi.yaml", { parseAs: "text" })).data?.startsWith("openapi"));
assert((await api.GET("/metrics", { parseAs: "text" })).data?.includes("# TYPE"));
assert((await api.GET("/", { parseAs: "text" })).data?.includes("<html"));
