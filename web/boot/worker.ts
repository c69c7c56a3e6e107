import init, { start_worker } from "wavepass-wasm";

function start({ data }: MessageEvent<WebAssembly.Module>): void {
  // The page hears of a worker's errors, but not of its rejected promises.
  init({ module_or_path: data }).then(start_worker).catch(reportError);
}

addEventListener("message", start, { once: true });
