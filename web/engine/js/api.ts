import * as engine from "wavepass-engine";
import type * as Package from "./index.d.ts";

/** Wasm would read a value of the wrong type as a wild pointer, so the types are checked here. */
function checked(ir: unknown, flags: unknown): [Uint8Array, string[]] {
  if (!Array.isArray(flags) || !flags.every((flag) => typeof flag === "string")) {
    throw new TypeError('flags must be an array of strings, such as ["-passes=dce"]');
  }
  if (typeof ir === "string") return [new TextEncoder().encode(ir), flags];
  if (ArrayBuffer.isView(ir)) return [new Uint8Array(ir.buffer, ir.byteOffset, ir.byteLength), flags];
  throw new TypeError("ir must be a string or a Uint8Array");
}

export const opt: typeof Package.opt = (ir, flags = []) => engine.opt(...checked(ir, flags));

export const report: typeof Package.report = (ir, flags = []) =>
  JSON.parse(engine.report(...checked(ir, flags))) as Package.Report;
