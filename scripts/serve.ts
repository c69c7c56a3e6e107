import { serveSite } from "./static-server.ts";

const chosenPort = process.env.PORT;
const { url } = await (chosenPort ? serveSite(Number(chosenPort)) : serveSite(8000).catch(() => serveSite(0)));
console.log(`Wavepass is at ${url} (Ctrl-C stops it)`);
