import { DIST, filesOf, serveSite, withoutOffline } from "./static-server.ts";

const serve = (port: number) => serveSite(port, "/", withoutOffline(filesOf(DIST)));
const chosenPort = process.env.PORT;
const { url } = await (chosenPort ? serve(Number(chosenPort)) : serve(8000).catch(() => serve(0)));
console.log(`Wavepass is at ${url} (Ctrl-C stops it)`);
