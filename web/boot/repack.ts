// Reorders a wasm module's bytes so that xz packs them better, and puts them back.
//
// Opcodes, local indices, offsets and constants each have patterns of their own, so each kind goes in a *stream* of its
// own. What is not code is mostly the sorted table of intrinsics, so there each line drops the start that it shares
// with the one before.

const [OTHER, HEADER, OPCODE, LOCAL, LABEL, CONSTANT, WIDE_CONSTANT] = [0, 1, 2, 3, 4, 5, 6];
const [LOAD_OFFSET, STORE_OFFSET, OFFSET_TAIL] = [7, 8, 9];
const STREAMS = 10;
const PREAMBLE_BYTES = 8;
const CODE_SECTION = 10;
const NEWLINE = 10;

/**
 * Goes through a module, and has `move` carry each byte to or from a stream and return it.
 *
 * Both directions take this one walk, so an instruction that it misreads costs some packing and loses nothing.
 */
function walk(length: number, move: (stream: number, position: number) => number): void {
  let [position, end] = [0, length];
  const byte = (stream: number) => (position < end ? move(stream, position++) : 0);
  const number = (stream: number) => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const next = byte(stream);
      value |= (next & 0x7f) << shift;
      if (next < 0x80) return value;
    }
  };
  const numbers = (stream: number, count: number) => {
    while (count-- > 0 && position < end) number(stream);
  };
  const instruction = () => {
    const opcode = byte(OPCODE);
    if (opcode >= 0x20 && opcode <= 0x22) number(LOCAL);
    else if (opcode === 0x41) number(CONSTANT);
    else if (opcode === 0x42) number(WIDE_CONSTANT);
    else if (opcode === 0x10 || opcode === 0x11) number(OPCODE); // call, call_indirect
    else if (opcode === 0x0c || opcode === 0x0d) number(LABEL); // br, br_if
    else if (opcode === 0x0e) numbers(LABEL, number(LABEL) + 1); // br_table
    else if (opcode >= 0x28 && opcode <= 0x3e) {
      // A load or a store, whose alignment follows from its opcode.
      number(OPCODE);
      if (byte(opcode < 0x36 ? LOAD_OFFSET : STORE_OFFSET) >= 0x80) number(OFFSET_TAIL);
    }
  };
  const functionBody = () => {
    end = number(HEADER) + position;
    numbers(HEADER, 2 * number(HEADER));
    while (position < end) instruction();
    end = length;
  };

  while (position < PREAMBLE_BYTES) byte(OTHER);
  while (position < length) {
    const isCode = byte(OTHER) === CODE_SECTION;
    const sectionEnd = number(OTHER) + position;
    for (let count = isCode ? number(OTHER) : 0; count > 0; count--) functionBody();
    while (position < sectionEnd) byte(OTHER);
  }
}

function lineEnd(bytes: Uint8Array, start: number): number {
  return bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
}

/** Each line becomes the length of the start that it shares, then the rest. Its last byte is never shared. */
function dropSharedStarts(text: Uint8Array): number[] {
  const coded: number[] = [];
  for (let previous = 0, start = 0; start < text.length; ) {
    const end = lineEnd(text, start);
    const most = Math.min(start - previous, end - start - 1, 0xff);
    let shared = 0;
    while (shared < most && text[previous + shared] === text[start + shared]) shared++;
    coded.push(shared);
    for (const byte of text.subarray(start + shared, end)) coded.push(byte);
    [previous, start] = [start, end];
  }
  return coded;
}

function restoreSharedStarts(coded: Uint8Array, text: Uint8Array): void {
  for (let previous = 0, start = 0, read = 0; read < coded.length; ) {
    const shared = coded[read++] ?? 0;
    const rest = coded.subarray(read, lineEnd(coded, read));
    text.copyWithin(start, previous, previous + shared).set(rest, start + shared);
    [previous, start, read] = [start, start + shared + rest.length, read + rest.length];
  }
}

/** The streams' lengths, then the streams, with the shortened one last. */
export function split(wasm: Uint8Array): Uint8Array {
  const streams = Array.from({ length: STREAMS }, (): number[] => []);
  walk(wasm.length, (stream, position) => {
    const byte = wasm[position] ?? 0;
    streams[stream]?.push(byte);
    return byte;
  });
  const [other = [], ...code] = streams;
  const lengths = new Uint8Array(Uint32Array.from(streams, (stream) => stream.length).buffer);
  return Uint8Array.from([...lengths].concat(...code, dropSharedStarts(Uint8Array.from(other))));
}

export function join(packed: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const lengths = new Uint32Array(packed, 0, STREAMS);
  let total = 0;
  const cursors = lengths.map((length) => (total += length) - length);
  const code = new Uint8Array(packed, lengths.byteLength, total - (lengths[OTHER] ?? 0));
  const streams = new Uint8Array(total);
  restoreSharedStarts(new Uint8Array(packed, lengths.byteLength + code.length), streams);
  streams.set(code, lengths[OTHER]);

  const wasm = new Uint8Array(total);
  walk(total, (stream, position) => {
    const cursor = cursors[stream] ?? 0;
    cursors[stream] = cursor + 1;
    return (wasm[position] = streams[cursor] ?? 0);
  });
  return wasm;
}
