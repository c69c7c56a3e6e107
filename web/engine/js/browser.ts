import init from "wavepass-engine";

await init();

export * from "./api.ts";
