import { XzReadableStream } from "xz-decompress";
import { join } from "./repack.ts";

/** The wasm module's file, which scripts/bundle-site.ts supplies. Only a `--quick` build is not packed. */
declare const WASM_FILE: string;

export async function compileWasm(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(WASM_FILE, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${WASM_FILE}`);
  if (!WASM_FILE.endsWith(".xz")) return WebAssembly.compile(await response.arrayBuffer());
  return WebAssembly.compile(join(await new Response(new XzReadableStream(response.body)).arrayBuffer()));
}
