export interface ToWorker {
  /** Compiled already, so the worker needs no copy of the bytes. */
  module: WebAssembly.Module;
  name: string;
  request: unknown;
  file: Blob | undefined;
}

export type FromWorker = { report: unknown; progress: number } | { error: string };
