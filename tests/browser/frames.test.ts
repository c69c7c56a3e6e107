import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { pageTest, type Playground } from "./harness.ts";
import { manyKernels, oneVariable } from "./modules.ts";

function card({ view }: Playground, kernel: string): Locator {
  return view.getByRole("article", { name: `@${kernel}`, exact: true });
}

async function ranges(playground: Playground, kernel: string): Promise<string[][]> {
  return (await playground.table("Ranges", card(playground, kernel))).slice(1);
}

function figures(playground: Playground, kernel: string): Promise<string[]> {
  return card(playground, kernel).locator("dd").allTextContents();
}

/** The width of each segment of a bar, in thousandths. */
async function shares(bar: Locator): Promise<number[]> {
  const widths = await bar.locator(".segment").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().width));
  const total = widths.reduce((sum, width) => sum + width);
  return widths.map((width) => Math.round((1000 * width) / total));
}

pageTest("a first visit shows byte maps, with the reason for each range", async (playground) => {
  assert.deepEqual(await ranges(playground, "histogram"), [
    ["@counts", "0", "64", "called", "@histogram → @count"],
    ["@bins", "64", "72", "direct", "the kernel uses it"],
  ]);
  assert.deepEqual(await shares(card(playground, "histogram").locator(".magnified")), [471, 529]);
  await card(playground, "blur").locator(".magnified .segment", { hasText: "@tile" }).click();
  assert.equal(await playground.editor.locator(".selected").first().innerText(), "@tile");
});

pageTest("passengers are drawn against the limit, and a suggestion wins the waves back", async (playground) => {
  await playground.chooseExample("Passengers cost waves");
  const reduce = card(playground, "reduce");
  assert.deepEqual((await ranges(playground, "reduce")).map((row) => row[3]), ["passenger", "called"]);
  assert.deepEqual(await shares(reduce.locator(".against-limit")), [375, 31, 594]);
  assert.deepEqual(await figures(playground, "reduce"), [
    "[26624, 26624] no dynamic LDS",
    "38,912 bytes 6,144 at this occupancy",
    "52 blocks of 512 bytes",
    "2 of 8 waves save 4,779 bytes to reach 3",
  ]);

  assert.match(await playground.diagnostics.innerText(), /@reduce goes from 2 to 8 waves/);
  await playground.press("Apply -amdgpu-lower-module-lds-strategy=hybrid");
  assert.ok(await playground.page.getByRole("radio", { name: "hybrid" }).isChecked());
  assert.match(await reduce.innerText(), /8 of 8 waves/);
  assert.equal(await playground.diagnostics.innerText(), "No problems found.");
});

pageTest("a frame over the limit has a finding that jumps to it, and a button that makes it fit", async (playground) => {
  await playground.chooseExample("Just over the limit");
  const sort = card(playground, "sort");
  assert.match(await sort.innerText(), /8 bytes over/);
  assert.ok((await ranges(playground, "sort")).some((row) => row[3] === "padding"));
  assert.deepEqual(await playground.editor.locator(".cm-lintRange-error").allTextContents(), ["@sort"]);

  await playground.openView("Diff");
  const finding = playground.diagnostics.getByRole("button", { name: /local memory \(65544\) exceeds limit \(65536\)/ });
  assert.match(await finding.innerText(), /Cause: [^]*of padding[^]*Remedy: /);
  await finding.click();
  await playground.type("dso_local ");
  assert.match((await playground.inputLines())[14] ?? "", /void dso_local @sort/);
  await playground.press("Undo");

  await playground.openView("Frames");
  await playground.press("Apply -amdgpu-super-align-lds-globals=false");
  assert.match(await sort.innerText(), /65,536 of 65,536 bytes on gfx942\s*fits/);
  assert.ok(!(await playground.page.getByLabel("Super-align").isChecked()));
});

pageTest("the processor picker sets the limit and -mcpu", async (playground) => {
  await playground.paste(oneVariable("v", 70_000));
  await playground.chooseProcessor("gfx942");
  assert.match(await playground.view.innerText(), /4,464 bytes over/);
  await playground.chooseProcessor("gfx950");
  assert.match(await playground.view.innerText(), /70,000 of 163,840 bytes on gfx950\s*fits/);
  assert.match(await playground.output(), /"target-cpu"="gfx950"/);
});

pageTest("dynamic LDS takes the rest of the limit", async (playground) => {
  await playground.chooseExample("Dynamic LDS");
  await playground.chooseProcessor("gfx942");
  assert.deepEqual((await ranges(playground, "small")).map((row) => row.slice(0, 4)), [
    ["@header", "0", "12", "direct"],
    ["–", "12", "4", "padding"],
    ["@scratch", "16", "…", "dynamic"],
  ]);
  assert.equal((await figures(playground, "small"))[0], "[16, 65536] dynamic from 16");
  assert.equal(await card(playground, "small").locator(".dynamic .fill").innerText(), "@scratch: up to 65,520");
});

pageTest("a range that only an indirect call reaches says so", async (playground) => {
  await playground.chooseExample("An indirect call");
  const keys = (await ranges(playground, "dispatch")).find(([name]) => name === "@keys");
  assert.match(keys?.slice(3).join() ?? "", /^indirect,@dispatch → .* → @on_key, because an indirect call/);
});

pageTest("a thousand kernels are folded, with one that does not fit first, and can be searched", async (playground) => {
  await playground.paste(manyKernels(1000) + oneVariable("huge", 70_000));
  const names = () => playground.view.getByRole("heading", { level: 3 }).allTextContents();
  assert.deepEqual(await names(), ["@k", "@k0", "@k1", "@k2", "@k3", "@k4", "@k5", "@k6"]);
  await playground.view.getByLabel("Find a kernel").fill("K987");
  assert.deepEqual(await names(), ["@k987"]);
});

pageTest("at -O2 a promoted alloca is a range, and each alloca tells where it went", async (playground) => {
  await playground.chooseExample("A private array in LDS");
  await playground.page.getByRole("radio", { name: "-O0" }).check();
  await playground.settled();
  assert.match(await card(playground, "trace").innerText(), /uses no LDS/);

  await playground.page.getByRole("radio", { name: "-O2" }).check();
  await playground.settled();
  assert.deepEqual((await ranges(playground, "trace"))[0]?.slice(0, 4), ["%hits", "0", "40,960", "alloca"]);
  assert.deepEqual((await playground.table("Allocas")).slice(1).map((row) => row.slice(0, 4)), [
    ["%hits in @trace", "15", "40", "LDS"],
    ["%rgba in @bounded", "23", "16", "vector"],
    ["%hits in @bounded", "24", "40", "LDS"],
  ]);
});

pageTest("a kernel lists the IDs of its named barriers", async (playground) => {
  await playground.paste(`
    @pair = addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
    define amdgpu_kernel void @k() "target-cpu"="gfx1250" {
      call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @pair)
      ret void
    }`);
  assert.deepEqual((await playground.table("Named barriers"))[1]?.slice(0, 2), ["@pair", "IDs 1 to 2"]);
  assert.match(await playground.view.innerText(), /target-cpu attribute wins/);
});
