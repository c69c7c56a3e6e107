// Modules that `./dev build` supplies, declared here so that the source type-checks without a build.

declare module "wavepass-wasm" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function start_page(): void;
  export function start_worker(): void;
}

declare module "wavepass-bridge" {
  export function connect(bridge: object): void;
}

declare module "*.css" {
  const text: string;
  export default text;
}
