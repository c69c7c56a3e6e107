// Offline use and new releases, on a host that each test can switch off or deploy to.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { BrowserContext } from "playwright-core";
import { DIST, filesOf, serveSite, withoutOffline } from "../../scripts/static-server.ts";
import { browser, Playground } from "./harness.ts";
import { oneVariable } from "./modules.ts";

const built = readdirSync(DIST).find((name) => name.startsWith("release-")) ?? assert.fail("dist/ has no release");
const NOTICE = "A new version is ready.";

const down: RequestListener = (request) => request.socket.destroy();

class Host {
  readonly folder = mkdtempSync(join(tmpdir(), "wavepass-"));
  readonly files = filesOf(this.folder);
  answer = this.files;
  url = "";

  constructor(readonly context: BrowserContext) {}

  /** Replaces the site at `path` with the built one under another release's name, which its worker knows. */
  deploy(release: string, path = ""): void {
    const site = join(this.folder, path);
    rmSync(site, { recursive: true, force: true });
    cpSync(DIST, site, { recursive: true });
    renameSync(join(site, built), join(site, release));
    appendFileSync(join(site, release, "worker.js"), `;self.release = "${release}";`);
    for (const file of ["index.html", "sw.js"].map((name) => join(site, name))) {
      writeFileSync(file, readFileSync(file, "utf8").replaceAll(built, release));
    }
  }

  /** Opens a tab, and waits until the site has a service worker. */
  async visit(path = ""): Promise<Playground> {
    const tab = new Playground(await this.context.newPage());
    await tab.page.goto(this.url + path);
    await tab.settled();
    await tab.page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
    return tab;
  }
}

function hostTest(name: string, body: (host: Host) => Promise<void>): void {
  test(name, async (t) => {
    const host = new Host(await browser.newContext({ viewport: { width: 1440, height: 900 } }));
    const { server, url } = await serveSite(0, "/a/path/", (request, response) => {
      host.answer(request, response);
    });
    host.url = url;
    t.after(async () => {
      await host.context.close();
      server.close().closeAllConnections();
      rmSync(host.folder, { recursive: true });
    });
    host.deploy("release-1");
    await body(host);
  });
}

/** Kills the tab's worker, checks that the next one answers, and returns that one's release. */
async function releaseAfterRestart(tab: Playground): Promise<unknown> {
  await tab.page.workers().at(-1)?.evaluate("self.onmessage = () => { throw 1 }; undefined");
  await tab.paste(oneVariable("v", 40));
  assert.match(await tab.diagnostics.innerText(), /was restarted/);
  assert.match(await tab.view.innerText(), /40 bytes/);
  return tab.page.workers().at(-1)?.evaluate("self.release");
}

function storedReleases({ page }: Playground): Promise<string[]> {
  return page.evaluate(async () => {
    const stored = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return [...new Set(stored.flat().flatMap(({ url }) => /release-\w+/.exec(url) ?? []))].sort();
  });
}

/** As if the user came back to the tab. */
async function returnTo({ page }: Playground): Promise<void> {
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
}

/** Closes the site's last tab, and waits for the new service worker to take over. */
async function closeAndUpgrade(host: Host, tab: Playground, path = ""): Promise<void> {
  await tab.page.close();
  const outside = await host.context.newPage();
  await outside.route("**/outside", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await outside.goto(new URL("/outside", host.url).href);
  const isDone = async (site: string) => {
    const registration = await navigator.serviceWorker.getRegistration(site);
    return !registration?.waiting && registration?.active?.state === "activated";
  };
  while (!(await outside.evaluate(isDone, host.url + path))) await setTimeout(100);
}

hostTest("after one visit, the open tab and new ones work offline", async (host) => {
  const first = await host.visit();
  host.answer = down;
  assert.equal(await releaseAfterRestart(first), "release-1");
  const second = await host.visit("index.html?from=slides");
  for await (const view of second.views()) assert.notEqual(await second.viewText(), "", view);
  assert.ok(await second.page.locator("h1 img").evaluate((icon: HTMLImageElement) => icon.naturalWidth > 0));
  assert.equal(await second.page.getByText(NOTICE).count(), 0);
});

hostTest("a first visit downloads each file once", async (host) => {
  const sent: string[] = [];
  host.answer = (request, response) => {
    response.on("finish", () => response.statusCode === 200 && sent.push(request.url ?? ""));
    host.files(request, response);
  };
  await host.visit();
  // The browser's cache has no room for a `--quick` build's wasm.
  const packed = sent.filter((path) => !path.endsWith(".wasm"));
  assert.deepEqual(packed, [...new Set(packed)]);
});

hostTest("a download that is cut short or missing says so", async (host) => {
  const folder = join(host.folder, "release-1");
  const wasm = join(folder, readdirSync(folder).find((name) => name.startsWith("wavepass.")) ?? "");
  const page = await host.context.newPage();
  truncateSync(wasm, 100_000);
  await page.goto(host.url);
  await page.getByText("Wavepass could not start").waitFor();
  rmSync(wasm);
  await page.reload();
  await page.getByText("the server answered 404").waitFor();
});

hostTest("a host that hangs or fails counts as offline", async (host) => {
  await host.visit();
  const faults: RequestListener[] = [() => undefined, (_, response) => response.writeHead(503).end()];
  for (host.answer of faults) assert.match(await (await host.visit()).view.innerText(), /bytes/);
});

hostTest("an open tab keeps its release and is offered the new one, which then works offline", async (host) => {
  const tab = await host.visit();
  host.deploy("release-2");
  await returnTo(tab);
  await tab.page.getByText(NOTICE).waitFor();
  assert.equal(await releaseAfterRestart(tab), "release-1");

  host.answer = down;
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name: "Reload" }).click()]);
  await tab.settled();
  assert.match((await tab.inputLines()).join("\n"), /\[40 x i8\]/);
  assert.equal(await releaseAfterRestart(tab), "release-2");

  await closeAndUpgrade(host, tab);
  assert.deepEqual(await storedReleases(await host.visit()), ["release-2"]);
});

hostTest("a new tab gets a new release at once, and only the old tab is told", async (host) => {
  const old = await host.visit();
  host.deploy("release-2");
  const fresh = await host.visit();
  assert.equal(await releaseAfterRestart(fresh), "release-2");
  await returnTo(fresh);
  await old.page.getByText(NOTICE).waitFor();
  assert.equal(await fresh.page.getByText(NOTICE).count(), 0);
  await old.press("Later");
  assert.equal(await old.page.getByText(NOTICE).count(), 0);
});

hostTest("a release that is only half uploaded is not stored", async (host) => {
  const tab = await host.visit();
  host.deploy("release-2");
  rmSync(join(host.folder, "release-2/worker.js"));
  const state = await tab.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const { installing } = registration;
    await new Promise((resolve) => installing?.addEventListener("statechange", resolve));
    return installing?.state;
  });
  assert.equal(state, "redundant");
  host.answer = down;
  assert.equal(await releaseAfterRestart(await host.visit()), "release-1");
});

hostTest("two sites on one origin keep their own releases", async (host) => {
  rmSync(host.folder, { recursive: true });
  host.deploy("release-1", "one");
  host.deploy("release-2", "two");
  const [one, two] = [await host.visit("one/"), await host.visit("two/")];
  host.deploy("release-3", "one");
  await returnTo(one);
  await one.page.getByText(NOTICE).waitFor();
  await closeAndUpgrade(host, one, "one/");
  assert.deepEqual(await storedReleases(two), ["release-2", "release-3"]);
  assert.equal(await two.page.getByText(NOTICE).count(), 0);
});

hostTest("the development server leaves no old build behind", async (host) => {
  host.answer = withoutOffline(host.files);
  assert.deepEqual(await storedReleases(await host.visit()), []);
  host.answer = down;
  await assert.rejects(host.visit(), /net::ERR/);
});
