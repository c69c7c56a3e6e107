import { connect } from "wavepass-bridge";
import init, { start_page } from "wavepass-wasm";
import * as bridge from "../bridge/index.ts";
import { shareWithWorkers } from "../bridge/supervise.ts";
import { compileWasm } from "./compile.ts";
import { keepOffline } from "./offline.ts";

const loading = document.getElementById("loading");
try {
  const module = await compileWasm();
  shareWithWorkers(module);
  connect(bridge);
  await init({ module_or_path: module });
  start_page();
  // Without service workers, as on plain HTTP or in a sandboxed frame, the page just needs the network.
  keepOffline().catch(console.info);
} catch (error) {
  loading?.replaceChildren(`Wavepass could not start: ${String(error)}`);
}
