// The page's part of `./dev bench`: the time from a key to its answer, big inputs, and memory over many edits.
// By itself, after `./dev build`: CHROMIUM=$(command -v chromium) npx tsx tests/browser/page.bench.ts [keys|big|memory]

import assert from "node:assert/strict";
import type { CDPSession, Page, Worker } from "playwright-core";
import { BIG_MODULES, smallModule } from "./big-modules.ts";
import { pageTest, type Playground } from "./harness.ts";

const TIMED_KEYS = 41;
const BIG_KEYS = 3;
/** Longer than the pause after which a big draft is saved. */
const PAUSE_MS = 900;

function bench(part: string, name: string, body: (playground: Playground) => Promise<void>): void {
  if ([part, undefined].includes(process.argv[2])) pageTest(name, body);
}

function printRow(first: string, ...cells: (string | number)[]): void {
  const cell = (value: string | number) => (typeof value === "number" ? value.toFixed(0) : value).padStart(15);
  console.log(first.padEnd(14) + cells.map(cell).join(""));
}

/** Milliseconds from the `event` that `act` causes to the paint of its answer. */
async function timeToAnswer(page: Page, event: string, act: () => Promise<unknown>): Promise<number> {
  const timer = await page.evaluateHandle((type) => ({
    elapsed: new Promise<number>((resolve) => {
      document.querySelector(".input .code")?.shadowRoot?.addEventListener(type, ({ timeStamp }) => {
        // On a busy machine the answer can come before the page has shown that it waits, and nothing is observed.
        const poll = setInterval(() => document.querySelector("main")?.toggleAttribute("data-poll"), 2000);
        new MutationObserver((_, observer) => {
          if (!document.querySelector('main[aria-busy="false"]')) return;
          observer.disconnect();
          clearInterval(poll);
          requestAnimationFrame(() => setTimeout(() => { resolve(performance.now() - timeStamp); }));
        }).observe(document.body, { subtree: true, attributeFilter: ["aria-busy", "data-poll"] });
      }, { once: true, capture: true });
    }),
  }), event);
  await act();
  const time = await timer.evaluate(({ elapsed }) => elapsed);
  await timer.dispose();
  return time;
}

async function goToDigit({ page, editor }: Playground): Promise<void> {
  await editor.press("ControlOrMeta+Home");
  const column = (await editor.locator(".cm-line").first().innerText()).indexOf("[") + 2;
  for (let moved = 0; moved < column; moved++) await page.keyboard.press("ArrowRight");
}

let edits = 0;

/** Overwrites a digit of the first array's length, which changes what most views draw. */
async function edit({ page }: Playground): Promise<number> {
  await page.keyboard.press("Shift+ArrowRight");
  const time = await timeToAnswer(page, "keydown", () => page.keyboard.press(String((edits++ % 8) + 2)));
  await page.keyboard.press("ArrowLeft");
  return time;
}

async function sortedTimes(playground: Playground, count: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) times.push(await edit(playground));
  return times.sort((a, b) => a - b);
}

/** Returns the time to the first result. The run is then pinned, so that every view has work. */
async function load(playground: Playground, text: string): Promise<number> {
  const time = await timeToAnswer(playground.page, "paste", () => playground.paste(text));
  assert.equal(await playground.diagnostics.locator(".error").count(), 0);
  await playground.openView("Pinned");
  await playground.view.getByRole("button", { name: "Pin this run" }).click();
  await playground.settled();
  await goToDigit(playground);
  return time;
}

bench("keys", "from a key to the painted answer", async (playground) => {
  const text = smallModule();
  await load(playground, text);
  printRow(`${text.split("\n").length} lines`, "median ms", "90% ms");
  for await (const view of playground.views()) {
    await playground.editor.focus();
    const times = await sortedTimes(playground, TIMED_KEYS);
    printRow(view, ...[0.5, 0.9].map((share) => times[Math.floor(share * TIMED_KEYS)] ?? NaN));
  }
});

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Elapsed and processor time, in microseconds. */
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** The main thread's longest task during `act`, in milliseconds: elapsed, and in brackets on the processor. */
async function longestStall(page: Page, act: () => Promise<unknown>): Promise<string> {
  const browser = page.context().browser();
  assert.ok(browser);
  await browser.startTracing(page, { categories: ["toplevel"] });
  await act();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const mains = traceEvents.filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain");
  const tasks = traceEvents.filter((task) => mains.some(({ pid, tid }) => pid === task.pid && tid === task.tid));
  const longest = (clock: "dur" | "tdur") => tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000;
  return `${longest("dur").toFixed(0)} (${longest("tdur").toFixed(0)})`;
}

/** A turn of the wheel at a time, and then by leaps as a scroll bar does. */
async function scroll({ page }: Playground, selector: string): Promise<void> {
  await page.locator(selector).hover();
  for (const distance of [400, 400, 400, 50_000, 500_000, -1_000_000]) {
    await page.mouse.wheel(0, distance);
    await page.waitForTimeout(60);
  }
}

for (const [shape, write] of Object.entries(BIG_MODULES)) {
  bench("big", shape, async (playground) => {
    const { page } = playground;
    const text = write();
    const first = await load(playground, text);
    console.log(`${shape}, ${(text.length / 1e6).toFixed(1)} MB: first result in ${first.toFixed(0)} ms`);
    console.log(`Longest stall in scrolling the input: ${await longestStall(page, () => scroll(playground, ".input .code"))} ms`);
    printRow("", "key to answer", "typing stall", "scroll stall");
    for await (const view of playground.views()) {
      await playground.editor.focus();
      let times: number[] = [];
      const typing = await longestStall(page, async () => {
        times = await sortedTimes(playground, BIG_KEYS);
        await page.waitForTimeout(PAUSE_MS);
      });
      printRow(view, times[BIG_KEYS >> 1] ?? NaN, typing, await longestStall(page, () => scroll(playground, "#view")));
    }
  });
}

/** wasm-bindgen keeps its module's memory private, but reads each string out of it with `subarray`. */
const WATCH_WASM = `{
  const subarray = Uint8Array.prototype.subarray;
  Uint8Array.prototype.subarray = function (...range) {
    globalThis.wasmBytes = Math.max(globalThis.wasmBytes ?? 0, this.buffer.byteLength);
    return subarray.apply(this, range);
  };
}`;

interface HeapSnapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
  nodes: number[];
}

/** The kilobytes of the page's own JavaScript values, and of the code that V8 has compiled for it. */
async function heapSizes(session: CDPSession): Promise<[number, number]> {
  let text = "";
  const add = ({ chunk }: { chunk: string }) => (text += chunk);
  await session.on("HeapProfiler.addHeapSnapshotChunk", add).send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", add);
  const { snapshot, nodes } = JSON.parse(text) as HeapSnapshot;
  const { node_fields: fields, node_types: [types] } = snapshot.meta;
  const total = (wanted: RegExp) => {
    let bytes = 0;
    for (let node = 0; node < nodes.length; node += fields.length) {
      if (wanted.test(types[nodes[node] ?? 0] ?? "")) bytes += nodes[node + fields.indexOf("self_size")] ?? 0;
    }
    return bytes / 1024;
  };
  return [total(/^(?:object|array|closure|regexp|number)$|string/), total(/^code$/)];
}

bench("memory", "memory over edits in a row", async (playground) => {
  const { page } = playground;
  await load(playground, smallModule());
  const threads: Pick<Worker, "evaluate">[] = [page, ...page.workers()];
  for (const thread of threads) await thread.evaluate(WATCH_WASM);
  const session = await page.context().newCDPSession(page);
  const views = await page.getByRole("tab").count();

  printRow("edits", "page wasm kB", "worker wasm kB", "JS values kB", "JS code kB", "DOM nodes", "listeners");
  const start = edits;
  // The first round lets every view reach its working size, and fills the undo history.
  for (const round of [520, 1000, 1000, 1000]) {
    let left = round;
    for await (const view of playground.views()) {
      await playground.editor.focus();
      left -= (await sortedTimes(playground, Math.min(left, Math.ceil(round / views)))).length;
      assert.ok(await playground.view.isVisible(), view);
    }
    // The second collection frees what the first one's finalizers let go.
    for (let pass = 0; pass < 2; pass++) await session.send("HeapProfiler.collectGarbage");
    const wasm = await Promise.all(threads.map((thread) => thread.evaluate<number>("wasmBytes / 1024")));
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    printRow(String(edits - start), ...wasm, ...(await heapSizes(session)), nodes, jsEventListeners);
  }
});
