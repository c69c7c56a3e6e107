// Modules that `./dev build` supplies, declared here so that the source type-checks without a build.

declare module "wavepass-ui" {
  export default function init(): Promise<unknown>;
  export function start_page(): void;
}

declare module "wavepass-engine" {
  export default function init(): Promise<unknown>;
  export function start_worker(): void;
  export function opt(ir: string, flags: string[]): string;
}

declare module "*.css" {
  const text: string;
  export default text;
}
