import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { DIST } from "../../scripts/static-server.ts";
import { pageTest, type Playground } from "./harness.ts";
import { nestedModules, oneVariable } from "./modules.ts";

/** Makes the running worker evaluate `fault` in place of each request. */
async function breakWorker({ page }: Playground, fault: string): Promise<void> {
  const [worker] = page.workers();
  assert.ok(worker);
  await worker.evaluate(`self.onmessage = () => { ${fault} }; undefined`);
}

pageTest("a dead worker is restarted, with a message", async (playground) => {
  await breakWorker(playground, 'throw new Error("out of memory")');
  await playground.paste(oneVariable("v", 40));
  assert.match(await playground.diagnostics.innerText(), /was restarted[^]*out of memory/);
  assert.match(await playground.view.innerText(), /40 bytes/);
});

pageTest("an engine that keeps dying is reported, and the next edit tries again", async (playground) => {
  const context = playground.page.context();
  await context.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "throw 1" }));
  await breakWorker(playground, "throw 1");
  await playground.paste(oneVariable("v", 40));
  assert.match(await playground.diagnostics.innerText(), /stopped twice/);

  await context.unrouteAll();
  await playground.type(" ");
  assert.match(await playground.view.innerText(), /40 bytes/);
});

pageTest("a run that never answers does not hold up typing or the next answer", async (playground) => {
  await breakWorker(playground, "");
  await playground.editor.press("ControlOrMeta+End");
  await playground.page.keyboard.type(";");
  await playground.paste(oneVariable("v", 40));
  assert.match(await playground.view.innerText(), /40 bytes/);
});

async function nestDeeply(playground: Playground): Promise<void> {
  await playground.openView("Output");
  for (const ir of nestedModules(254)) {
    await playground.paste(ir);
    assert.doesNotMatch(await playground.diagnostics.innerText(), /stopped|limit/);
  }
  for (const ir of nestedModules(5000)) {
    await playground.paste(ir);
    assert.match(await playground.diagnostics.innerText(), /limit of 256 levels/);
  }
}

const NESTING = "the worker's stack survives nesting up to the limit, and deeper nesting is refused";
const isQuick = readdirSync(DIST, { recursive: true, encoding: "utf8" }).some((name) => name.endsWith(".wasm"));
if (isQuick) test(NESTING, { skip: "a --quick build's frames are too large for a worker's stack" });
else pageTest(NESTING, nestDeeply);
