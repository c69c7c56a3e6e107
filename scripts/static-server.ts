import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

export interface Site {
  server: Server;
  url: string;
}

/** A folder's files as they are now. A browser has to ask again before it uses its copy of one. */
export function filesOf(folder: string): RequestListener {
  return sirv(folder, { dev: true, etag: true });
}

/** Serves on the loopback address, under `base` and nowhere else. Port 0 is any free port. */
export async function serveSite(port: number, base = "/", files = filesOf(DIST)): Promise<Site> {
  const server = createServer((request, response) => {
    if (request.url?.startsWith(base)) {
      request.url = request.url.slice(base.length - 1);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}` };
}

/** For development: the service worker keeps nothing, so that a stopped server never leaves an old build on show. */
export function withoutOffline(files: RequestListener): RequestListener {
  return (request, response) => {
    if (request.url === "/sw.js") response.writeHead(200, { "Content-Type": "text/javascript" }).end("skipWaiting()");
    else files(request, response);
  };
}
