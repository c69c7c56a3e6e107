import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";

pageTest("the four strategies stand side by side, with bytes, waste and lookups", async (playground) => {
  await playground.chooseExample("Passengers cost waves");
  await playground.openView("Strategies");
  const headings = async () => (await playground.table("Strategies"))[0];
  assert.deepEqual(await headings(), ["Kernel", "hybrid", "module in use", "table", "kernel"]);
  const reduce = await playground.view.getByRole("row", { name: "@reduce" }).getByRole("cell").allInnerTexts();
  assert.deepEqual(reduce.map((cell) => cell.split(/\n+/)), [
    ["2,048 bytes", "0 wasted", "0 lookups", "8 waves"],
    ["26,624 bytes", "24,576 wasted", "0 lookups", "2 waves"],
    ["2,048 bytes", "0 wasted", "1 lookup", "8 waves"],
    ["refused"],
  ]);
  assert.match(await playground.view.innerText(), /kernel is refused: .*reachable from multiple kernels/);

  await playground.chooseStrategy("table");
  assert.deepEqual(await headings(), ["Kernel", "hybrid", "module", "table in use", "kernel"]);
});

pageTest("a strategy that LLVM refuses comes with a button for one that works", async (playground) => {
  await playground.chooseStrategy("kernel");
  await playground.diagnostics.getByRole("button", { name: /^Apply/ }).first().click();
  await playground.settled();
  assert.equal(await playground.diagnostics.innerText(), "No problems found.");
});
