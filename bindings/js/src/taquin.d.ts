// The part of Emscripten's loader, taquin.js, that engine.js uses.

export interface EngineModule {
  lengthBytesUTF8(text: string): number;
  stringToUTF8(text: string, address: number, room: number): void;
  UTF8ToString(address: number): string;
  ccall(name: string, result: "string", types: string[], values: number[], options: { async: true }): Promise<string>;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _entry_route(index: number): number;
}

export default function createModule(settings: {
  wasmBinary?: Uint8Array;
  /** For pause.js. It resolves to whether the call is aborted. */
  pause(): Promise<boolean>;
  onAbort(cause: unknown): void;
}): Promise<EngineModule>;
