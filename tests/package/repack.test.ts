import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { join, split } from "../../web/boot/repack.ts";

function assertRestored(wasm: Uint8Array): void {
  assert.equal(Buffer.compare(join(split(wasm).slice().buffer), wasm), 0);
}

test("a real module comes back whole", () => {
  assertRestored(readFileSync(new URL("../../target/package/npm/engine_bg.wasm", import.meta.url)));
});

test("so do instructions that the walk does not know, and lines of any bytes", () => {
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const sized = (bytes: number[]) => [0x80 | (bytes.length & 0x7f), bytes.length >> 7, ...bytes];
  for (let round = 0; round < 500; round++) {
    const body = () => sized(Array.from({ length: below(100) }, () => below(256)));
    const data = Array.from({ length: below(2000) }, () => (below(1 + round) === 0 ? 10 : Number(below(400) === 0)));
    assertRestored(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 10, ...sized([2, ...body(), ...body()]), 11, ...sized(data)));
  }
});
