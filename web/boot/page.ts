import init, { start_page } from "wavepass-wasm";
import { shareWithWorkers } from "../bridge/supervise.ts";
import { keepOffline } from "./offline.ts";

const loading = document.getElementById("loading");
try {
  const module = await WebAssembly.compileStreaming(fetch(new URL("wavepass.wasm", import.meta.url)));
  shareWithWorkers(module);
  await init({ module_or_path: module });
  start_page();
  // Without service workers, as on plain HTTP or in a sandboxed frame, the page just needs the network.
  keepOffline().catch(console.info);
} catch (error) {
  loading?.replaceChildren(`Wavepass could not start: ${String(error)}`);
}
