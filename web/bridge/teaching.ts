// What web/ui/src/teaching/ needs of the browser.

import { isEmbedded, pageAddress } from "./history.ts";

export { provideHelp } from "./help.ts";
export { pointAt } from "./pointer.ts";

export function queryValue(key: string): string | undefined {
  return new URLSearchParams(location.search).get(key) ?? undefined;
}

/** A link in the address says more than a query, and an embedded page's address is its host's business. */
export function showQuery(query: string): void {
  if (!isEmbedded() && !location.hash && location.search !== query) history.replaceState(history.state, "", pageAddress() + query);
}

/** Gives `onKey` the keys that no control has a use for. It says whether it took one. */
export function watchKeys(onKey: ((key: string) => boolean) | null): void {
  document.onkeydown = (event) => {
    const { key, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (defaultPrevented || altKey || ctrlKey || metaKey || shiftKey) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    const isInField = event.composedPath().some((node) => node instanceof Element && node.matches(FIELDS));
    if (!(isInField && key.startsWith("Arrow")) && onKey?.(key)) event.preventDefault();
  };
}

const FIELDS = 'input:not([type="checkbox"]), textarea, [role="textbox"]';

// A demangled name is no use in IR or in a command, so copying one by itself gives its symbol.
document.addEventListener("copy", (event) => {
  const symbol = getSelection()?.anchorNode?.parentElement?.closest<HTMLElement>("[data-symbol]");
  if (!symbol || getSelection()?.toString() !== symbol.textContent) return;
  event.clipboardData?.setData("text/plain", symbol.dataset.symbol ?? "");
  event.preventDefault();
});
