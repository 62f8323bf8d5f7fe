// The package's public types. `make npm` generates schema.d.ts from openapi.yaml.

import type { components } from "./schema.js";

type Schemas = components["schemas"];

type TypedArray = Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array;

/** A call changes nothing that it is given, and takes a typed array for a list of numbers. */
type Input<Value> = Value extends (infer Item)[]
  ? readonly Input<Item>[] | (number extends Item ? TypedArray : never)
  : Value extends object
    ? { readonly [Key in keyof Value]: Input<Value[Key]> }
    : Value;

type KeysOfAny<Union> = Union extends unknown ? keyof Union : never;

/**
 * A reply in which a member of any variant may be read, and is undefined in the others. Testing
 * `status` still narrows the type.
 */
type Variants<Union, All = Union> = Union extends unknown
  ? Union & { [Key in Exclude<KeysOfAny<All>, keyof Union>]?: undefined }
  : never;

export type ScatterRequest = Input<Schemas["ScatterRequest"]>;
export type SolveRequest = Input<Schemas["SolveRequest"]>;
export type VerifyRequest = Input<Schemas["VerifyRequest"]>;
export type ScrambleRequest = Input<Schemas["ScrambleRequest"]>;
export type MagicRequest = Input<Schemas["MagicRequest"]>;
export type RenderRequest = Input<Schemas["RenderRequest"]>;

export type ScatterReply = Schemas["ScatterReply"];
export type SolveReply = Variants<Schemas["SolveReply"]>;
export type HintReply = Variants<Schemas["HintReply"]>;
export type VerifyReply = Schemas["VerifyReply"];
export type ScrambleReply = Schemas["ScrambleReply"];
export type MagicReply = Variants<Schemas["MagicReply"]>;
export type RenderReply = Schemas["RenderReply"];

export type ErrorCode = Schemas["Problem"]["code"];

/** A refused request. The message names the cause. */
export class TaquinError extends Error {
  constructor(message: string, code: ErrorCode, field?: string);
  /** The kind of problem, such as "invalid_board". */
  code: ErrorCode;
  /** The field of the request that is at fault, if one is. */
  field: string | undefined;
}

export interface CallOptions {
  /** Stops the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** One worker. Its calls run one after another, in the order in which they were made. */
export interface Taquin {
  /** Sums the tiles' Manhattan distances from their goal cells. */
  scatter(request: ScatterRequest, options?: CallOptions): Promise<ScatterReply>;
  /** Finds a short or a shortest solution. */
  solve(request: SolveRequest, options?: CallOptions): Promise<SolveReply>;
  /** Finds the best next moves. */
  hint(request: SolveRequest, options?: CallOptions): Promise<HintReply>;
  /** Checks an answer, and reviews it if asked. */
  verify(request: VerifyRequest, options?: CallOptions): Promise<VerifyReply>;
  /** Deals random boards. */
  scramble(request?: ScrambleRequest, options?: CallOptions): Promise<ScrambleReply>;
  /** Solves the 2x4 magic board. */
  magicBoard(request: MagicRequest, options?: CallOptions): Promise<MagicReply>;
  /** Draws a board as SVG. */
  render(request: RenderRequest, options?: CallOptions): Promise<RenderReply>;
  /** Builds a table now, such as "4x4-small". Without a name, it builds all the default ones. */
  loadTable(name?: string, options?: CallOptions): Promise<void>;
  /** Ends the worker and frees its memory. Open and later calls reject with the code "shutting_down". */
  close(): void;
}

/** Starts a worker, and resolves once that has loaded the WebAssembly module. */
export function createTaquin(): Promise<Taquin>;

// This keeps the helper types above private.
export {};
