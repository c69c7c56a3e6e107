// All that the Rust page calls in JavaScript. Its other half is web/ui/src/bridge.rs.

export * from "./drafts.ts";
export * from "./files.ts";
export * from "./history.ts";
export * from "./teaching.ts";
export { Editor } from "./editor.ts";
export { Viewer } from "./viewer.ts";
export { superviseWorker } from "./supervise.ts";
