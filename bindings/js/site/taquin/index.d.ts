// For the type checker alone: `make site` copies the package into this folder's place.

export * from "../../src/types.js";
