// What wasm-pack makes of ../src/lib.rs, declared here so that the source type-checks without a build.

declare module "wavepass-engine" {
  export default function init(): Promise<unknown>;
  export function initSync(options: { module: Uint8Array }): unknown;
  export function opt(source: Uint8Array, flags: string[]): string;
  export function report(source: Uint8Array, flags: string[]): string;
}
