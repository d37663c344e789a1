// Undoes `splitStreams` of scripts/build/streams.js.

export interface StreamsKey {
  /** Of what comes before the code, of what comes after it, and of each stream. */
  lengths: number[];
  instructions: [first: number, last: number, streams: number[]][];
}

/** In a LEB128 number, set in each byte but the last. */
const MORE = 0x80;

export function joinStreams(buffer: ArrayBuffer, key: StreamsKey): Uint8Array<ArrayBuffer> {
  const [parts, wasm] = [new Uint8Array(buffer), new Uint8Array(buffer.byteLength)];
  const [before = 0, after = 0, ...lengths] = key.lengths;
  const end = wasm.length - after;
  wasm.set(parts.subarray(0, before));
  wasm.set(parts.subarray(before, before + after), end);

  const operands = Array.from({ length: 256 }, (): number[] => []);
  for (const [first, last, streams] of key.instructions) operands.fill(streams, first, last + 1);
  const next = new Uint32Array(lengths.length + 1).fill(before + after);
  for (const [stream, length] of lengths.entries()) next[stream + 1] = (next[stream] ?? 0) + length;

  // Plain loops, since this runs once, before the compiler has warmed up.
  for (let at = before; at < end; ) {
    const opcode = parts[(next[0] as number)++] as number;
    const streams = operands[opcode] as number[];
    wasm[at++] = opcode;
    for (let i = 0; i < streams.length; i++) {
      const stream = streams[i] as number;
      for (let byte = MORE; byte & MORE && at < end; wasm[at++] = byte) {
        byte = parts[(next[stream] as number)++] as number;
      }
    }
  }
  return wasm;
}
