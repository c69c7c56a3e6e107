// Writes dist/ from wasm-bindgen's output. Usage: bundle-site.ts FOLDER [--quick]
//
// The code and the styles go in a folder that is named after its contents. So their addresses never change their
// meaning, and no cache can mix two releases.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";
import { split } from "../web/boot/repack.ts";

type Files = Map<string, Uint8Array | string>;

const [bound = "", quick] = process.argv.slice(2);

const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  format: "esm",
  outdir: "dist",
  write: false,
  loader: { ".css": "text" },
  // wasm-bindgen names the bridge once for each function that it imports directly.
  logOverride: { "duplicate-object-key": "silent" },
};

async function bundle(entryPoints: string[], options: BuildOptions = {}): Promise<[string, Uint8Array][]> {
  const { outputFiles = [] } = await build({ ...COMMON, entryPoints, ...options });
  return outputFiles.map(({ path, contents }) => [basename(path), contents]);
}

/**
 * The page and the worker share wasm-bindgen's script, which imports the bridge. The worker never draws, and cannot load
 * the bridge. So the script imports this module of empty functions, and the page connects the real ones.
 */
async function writeBridgeSocket(): Promise<string> {
  const { metafile } = await build({ ...COMMON, entryPoints: ["web/bridge/index.ts"], metafile: true });
  const names = Object.values(metafile.outputs).flatMap(({ exports }) => exports);
  const empty = names.map((name) => `export let ${name} = () => {};\n`).join("");
  const path = join(bound, "bridge-socket.js");
  writeFileSync(path, `${empty}export const connect = (bridge) => ({ ${names.join()} } = bridge);\n`);
  return path;
}

/** This is 30% smaller than gzip, which is all that hosts such as GitHub Pages apply. */
function pack(wasm: Uint8Array): Uint8Array {
  return execFileSync("xz", ["--check=crc32", "--lzma2=preset=6e,pb=0"], { input: split(wasm), maxBuffer: Infinity });
}

const wasm = readFileSync(join(bound, "wavepass_bg.wasm"));
const [wasmFile, packed] = quick ? ["wavepass.wasm", wasm] : ["wavepass.xz", pack(wasm)];

const scripts = await bundle(["web/boot/page.ts", "web/boot/worker.ts"], {
  splitting: true,
  chunkNames: "shared",
  alias: { "wavepass-wasm": join(bound, "wavepass.js"), "wavepass-bridge": await writeBridgeSocket() },
  define: { WASM_FILE: JSON.stringify(wasmFile) },
});

/** index.html names these as if they lay beside it. */
const assets: Files = new Map([
  ...scripts,
  ...(await bundle(["web/boot/theme.ts"])),
  ...(await bundle(["static/styles/page.css"], { loader: {} })),
  [wasmFile, packed],
]);

const page = readFileSync("index.html", "utf8");
const icon = readFileSync("static/icon.svg");
const hash = createHash("sha256").update(page).update(icon);
for (const [name, contents] of assets) hash.update(name).update(contents);
const release = `release-${hash.digest("hex").slice(0, 12)}`;

const files: Files = new Map([["icon.svg", icon]]);
for (const [name, contents] of assets) files.set(`${release}/${name}`, contents);
const define = { RELEASE: JSON.stringify(release), FILES: JSON.stringify([...files.keys()]) };
const firstVisit: Files = new Map([
  ["index.html", page.replaceAll(/(?<=(?:src|href)=")[^"]+/g, (name) => (assets.has(name) ? `${release}/${name}` : name))],
  ...(await bundle(["web/boot/service-worker/sw.ts"], { format: "iife", define })),
  ...files,
]);

rmSync("dist", { recursive: true, force: true });
for (const [path, contents] of [...firstVisit, ["LICENSE", readFileSync("LICENSE")] as const]) {
  mkdirSync(dirname(join("dist", path)), { recursive: true });
  writeFileSync(join("dist", path), contents);
}

if (!quick) {
  const sizes = [...firstVisit].map(([path, contents]) => [basename(path), gzipSync(contents).length] as const);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  for (const [name, size] of [...sizes, ["bytes on a first visit, gzipped", total] as const]) {
    console.log(size.toLocaleString("en").padStart(10), name);
  }
}
