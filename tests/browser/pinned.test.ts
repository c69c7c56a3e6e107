import assert from "node:assert/strict";
import { viewTest } from "./harness.ts";
import { oneKernel } from "./links.ts";

viewTest("Pinned", "an edit shows the bytes gained and the lines that differ", async (playground) => {
  await playground.paste(oneKernel(1024));
  await playground.press("Pin this run");
  assert.match(await playground.view.innerText(), /Both runs print the same IR/);
  await playground.paste(oneKernel(20_480));
  assert.deepEqual((await playground.table("Bytes gained or lost"))[1]?.slice(0, 4), ["@k", "1,024", "20,480", "+19,456"]);
  assert.match(await playground.view.locator(".cm-deletedChunk").first().innerText(), /1024 x i8/);
  await playground.press("Swap");
  assert.equal((await playground.table("Bytes gained or lost"))[1]?.[3], "−19,456");
  assert.match((await playground.inputLines())[0] ?? "", /1024/);
});

viewTest("Pinned", "other settings are named, and the pin survives a reload", async (playground) => {
  await playground.press("Pin this run");
  await playground.chooseStrategy("module");
  await playground.chooseProcessor("gfx942");
  await playground.page.reload();
  await playground.settled();
  assert.deepEqual((await playground.table("Settings that differ")).slice(1), [
    ["-mcpu", "none", "gfx942"],
    ["-amdgpu-lower-module-lds-strategy", "hybrid", "module"],
  ]);
  await playground.press("Unpin");
  await playground.view.getByRole("button", { name: "Pin this run" }).waitFor();
});

viewTest("Pinned", "a pinned run that failed gives its error", async (playground) => {
  await playground.paste("define nonsense");
  await playground.press("Pin this run");
  await playground.paste(oneKernel(8));
  assert.match(await playground.view.innerText(), /The pinned run has no output: expected type/);
});
