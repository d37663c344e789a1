// Sorts the operands of a module's instructions into streams by kind, and so makes it pack a
// fifteenth smaller. `www/api/streams.ts` undoes it.

const CODE_SECTION = 10;
const HEADER_BYTES = 8;
/** In a LEB128 number, set in each byte but the last. */
const MORE = 0x80;
const [OPCODES, LOCALS, OFFSETS, CONSTANTS] = [0, 1, 2, 3];

/**
 * For a range of opcodes, the stream of each operand. Any table can be undone, so this one need not
 * know every instruction.
 * @type {[first: number, last: number, streams: number[]][]}
 */
const INSTRUCTIONS = [
  [0x02, 0x04, [OPCODES]], // block, loop, if
  [0x0c, 0x0d, [OPCODES]], // br, br_if
  [0x10, 0x10, [OPCODES]], // call
  [0x20, 0x22, [LOCALS]], // local.get, set and tee
  [0x23, 0x24, [OPCODES]], // global.get and set
  [0x28, 0x3e, [OPCODES, OFFSETS]], // loads and stores
  [0x41, 0x41, [CONSTANTS]], // i32.const
  [0x42, 0x42, [OPCODES]], // i64.const
  [0xfc, 0xfd, [OPCODES]], // prefixes
];

/**
 * The bytes before the code, those after it, and then the streams, with the key to them.
 * @param {Buffer} wasm
 */
export function splitStreams(wasm) {
  const [start, end] = codeOf(wasm);
  /** @type {number[][]} */
  const streams = [[], [], [], []];
  let at = start;
  const move = (/** @type {number} */ stream) => {
    const byte = wasm.readUInt8(at++);
    streams[stream]?.push(byte);
    return byte;
  };
  while (at < end) {
    const opcode = move(OPCODES);
    const [, , operands = []] = INSTRUCTIONS.find(([a, b]) => a <= opcode && opcode <= b) ?? [];
    for (const stream of operands) while (at < end && move(stream) & MORE);
  }
  const parts = [
    wasm.subarray(0, start),
    wasm.subarray(end),
    ...streams.map((s) => Buffer.from(s)),
  ];
  const key = { lengths: parts.map(({ length }) => length), instructions: INSTRUCTIONS };
  return { bytes: Buffer.concat(parts), key };
}

/**
 * @param {Buffer} wasm
 * @returns {[start: number, end: number]}
 */
function codeOf(wasm) {
  for (let at = HEADER_BYTES; ; ) {
    const section = wasm.readUInt8(at++);
    let size = 0;
    for (let [shift, byte] = [0, MORE]; byte & MORE; shift += 7) {
      byte = wasm.readUInt8(at++);
      size |= (byte & ~MORE) << shift;
    }
    if (section === CODE_SECTION) return [at, at + size];
    at += size;
  }
}
