// The address bar and the tab's history. web/ui/src/keeper.rs decides what goes into them.

interface Entry {
  draft?: string;
  /** The tab that was last on this entry. */
  tab: string;
}

const entry = (): Entry | null => history.state as Entry | null;

export function randomName(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

// A duplicated tab has a copy of the history, so only a reload may take up the name that it finds there.
const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
const tab = (navigation?.type === "reload" ? entry()?.tab : undefined) ?? randomName();

export function tabName(): string {
  return tab;
}

const embedded = new URLSearchParams(location.search).has("embed");

export function isEmbedded(): boolean {
  return embedded;
}

export function pageAddress(): string {
  return location.origin + location.pathname;
}

export function fragment(): string {
  return location.hash.slice(1);
}

export function showFragment(text: string): void {
  history.replaceState(entry(), "", `#${text}`);
}

export function entryDraft(): string | undefined {
  return entry()?.draft;
}

export function setEntryDraft(draft: string): void {
  history.replaceState({ draft, tab } satisfies Entry, "");
}

export function pushEntry(): void {
  history.pushState(null, "", location.pathname);
}

/** `onMove` hears of Back, Forward and a link that is pasted into the address bar. */
export function watchHistory(onMove: () => void, onHide: () => void): void {
  addEventListener("popstate", () => {
    onMove();
  });
  const hide = (): void => {
    onHide();
  };
  addEventListener("beforeunload", hide);
  document.addEventListener("visibilitychange", hide);
}
