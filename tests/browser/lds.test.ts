import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { type Playground, projectFile, viewTest } from "./harness.ts";
import { manyKernels, oneVariable } from "./modules.ts";

function card({ view }: Playground, name: string): Locator {
  return view.getByRole("article", { name: `@llvm.amdgcn.${name}.lds` });
}

async function strategies(playground: Playground): Promise<Record<string, string | undefined>> {
  const rows = (await playground.table("Variables")).slice(1);
  return Object.fromEntries(rows.map(([name = "", strategy]) => [name, strategy]));
}

viewTest("LDS", "the opening example uses the module, table and kernel strategies, each with a reason", async (playground) => {
  assert.deepEqual(await strategies(playground), {
    "@counts": "module",
    "@weights": "table",
    "@carry": "table",
    "@tile": "kernel",
    "@bins": "direct",
  });
  for (const reason of await playground.view.locator(".reason").allTextContents()) assert.match(reason, /\w+ \w+ \w+/);

  const blur = card(playground, "kernel.blur");
  assert.match(await blur.innerText(), /280 bytes at address 64, align 16/);
  assert.deepEqual(await playground.table("Fields", blur), [
    ["Field", "Offset", "Size", "Align"],
    ["@tile", "0", "128", "16"],
    ["@weights", "128", "96", "16"],
    ["@carry", "224", "56", "16"],
  ]);
});

viewTest("LDS", "fields and padding are drawn to scale, and Super-align removes the padding", async (playground) => {
  await playground.chooseExample("Padding and alignment");
  const shade = card(playground, "kernel.shade");
  assert.match(await shade.innerText(), /76 bytes \(20 padding\)/);
  const sizes = (await playground.table("Fields", shade)).slice(1).map((row) => Number(row[2]));
  assert.deepEqual(sizes, [20, 3, 1, 8, 20, 12, 12]);

  const widths = await shade.locator(".segment").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().width));
  const total = widths.reduce((sum, width) => sum + width);
  assert.deepEqual(widths.map((width) => Math.round((width / total) * 76)), sizes);

  await playground.page.getByLabel("Super-align").uncheck();
  await playground.settled();
  assert.match(await shade.innerText(), /56 bytes at address 0/);
  assert.equal(await shade.locator(".padding").count(), 0);
});

viewTest("LDS", "the strategy picker reruns the pass", async (playground) => {
  await playground.chooseStrategy("module");
  assert.equal((await strategies(playground))["@tile"], "module");
  await playground.chooseStrategy("table");
  assert.equal((await strategies(playground))["@counts"], "table");
  assert.equal(await card(playground, "module").count(), 0);
  await playground.chooseStrategy("kernel");
  assert.match(await playground.diagnostics.innerText(), /reachable from multiple kernels/);
});

viewTest("LDS", "a variable's line number jumps to its definition", async (playground) => {
  await playground.press("Go to line 11");
  await playground.type(";");
  assert.match((await playground.inputLines())[10] ?? "", /^;@tile = /);
});

viewTest("LDS", "a module with nothing to lower says why", async (playground) => {
  await playground.paste(projectFile("tests/browser/expected/three-strategies.ll"));
  assert.match(await playground.view.innerText(), /already lowered/);
  await playground.paste("declare void @f()\n");
  assert.match(await playground.view.innerText(), /no LDS/);
});

viewTest("LDS", "a long list of structs is folded", async (playground) => {
  await playground.paste(manyKernels(30));
  assert.equal(await playground.view.getByRole("article").count(), 24);
  await playground.press("Show more structs (24 of 30 shown)");
  assert.equal(await playground.view.getByRole("article").count(), 30);
});

viewTest("LDS", "a name that looks like markup stays text", async (playground) => {
  const name = '"<img src=x><b>"';
  await playground.paste(oneVariable(name, 4));
  assert.deepEqual(await strategies(playground), { [`@${name}`]: "direct" });
  assert.equal(await playground.editor.locator(".variable").count(), 2);
  assert.equal(await playground.page.locator("main b, main img[src=x]").count(), 0);
});
