import { readFileSync } from "node:fs";
import { initSync } from "wavepass-engine";

// With no top-level await, `require` can load this module too.
initSync({ module: readFileSync(new URL("engine_bg.wasm", import.meta.url)) });

export * from "./api.ts";
