/**
 * Runs in the page, and says whether it has drawn all that it has been asked for. `aria-busy` alone may lag: after
 * 16 ms of work Yew puts the rest on a timer. So a timer has to get through with no such work ahead of it.
 */
export async function isAtRest(): Promise<boolean> {
  const start = performance.now();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start < 16 && document.querySelector('main[aria-busy="false"]') !== null;
}
