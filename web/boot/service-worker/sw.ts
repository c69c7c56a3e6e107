// Keeps the site for use offline.
//
// A new version of this worker stores its release at once, and takes over only when the old pages have closed. Until
// then the cache holds both releases, whose files have different addresses, and the old worker serves both.

export {};

declare const self: ServiceWorkerGlobalScope;
/** This release's folder and all that the page fetches, which scripts/bundle-site.ts supplies. */
declare const RELEASE: string, FILES: string[];

/** A network that is slower than this to send the page counts as down. */
const PATIENCE_MS = 3000;

const site = self.registration.scope;
const files = FILES.map((path) => site + path);
// Each site on an origin has a cache of its own.
const openCache = () => caches.open(`wavepass ${site}`);
const fetchPage = () => fetch(site, { cache: "no-cache", redirect: "manual" });

/** The page goes in last, so the stored page always has all its files. */
async function storeRelease(): Promise<void> {
  const [cache, page] = await Promise.all([openCache(), fetchPage()]);
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the server's page is of another release");
  await cache.addAll(files);
  await cache.put(site, page);
  new BroadcastChannel(site).postMessage(RELEASE);
}

async function dropOlderReleases(): Promise<void> {
  const cache = await openCache();
  const stored = await cache.keys();
  // A newer worker's files may be among them. It will clear up in its turn.
  if (self.registration.installing ?? self.registration.waiting) return;
  await Promise.all(stored.filter(({ url }) => url !== site && !files.includes(url)).map((old) => cache.delete(old)));
}

/** The network comes first, so that a link from a newer release opens in it. */
async function newestPage(): Promise<Response> {
  const stored = await (await openCache()).match(site);
  if (!stored) return fetchPage();
  const fetched = fetchPage().then((page) => (page.status < 400 ? page : stored));
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  return Promise.race([fetched, late]).catch(() => stored);
}

async function releaseFile(request: Request): Promise<Response> {
  return (await (await openCache()).match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(storeRelease());
});

self.addEventListener("activate", (event) => {
  // The claim lets the page of a first visit restart its worker offline.
  event.waitUntil(Promise.all([self.clients.claim(), dropOlderReleases()]));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.mode === "navigate" && [site, `${site}index.html`].includes(address)) {
    event.respondWith(newestPage());
  } else if (address.startsWith(`${site}release-`) || files.includes(address)) {
    event.respondWith(releaseFile(event.request));
  }
});
