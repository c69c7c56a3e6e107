import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/** Serves dist/ on the loopback address, under `base` and nowhere else. Port 0 is any free port. */
export async function serveSite(port: number, base = "/"): Promise<{ server: Server; url: string }> {
  const files = sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true });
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
