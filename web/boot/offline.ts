// The page's side of the service worker: it starts one, and hears from it of a new release.

function offerReload(): void {
  const reload = Object.assign(document.createElement("button"), { className: "link", textContent: "Reload" });
  const dismiss = Object.assign(document.createElement("button"), { className: "link", textContent: "Later" });
  const notice = Object.assign(document.createElement("p"), { id: "new-release", role: "status" });
  reload.onclick = location.reload.bind(location);
  dismiss.onclick = notice.remove.bind(notice);
  notice.append("A new version is ready.", reload, dismiss);
  document.getElementById(notice.id)?.remove();
  document.body.append(notice);
}

export async function keepOffline(): Promise<void> {
  const site = new URL("..", import.meta.url).href;
  new BroadcastChannel(site).onmessage = ({ data: release }: MessageEvent<string>) => {
    if (!import.meta.url.startsWith(site + release)) offerReload();
  };
  await navigator.serviceWorker.register(new URL("sw.js", site));
  const registration = await navigator.serviceWorker.ready;
  // The browser looks for a release only when a page loads, and a tab may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && navigator.onLine) registration.update().catch(console.info);
  });
}
