import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";

pageTest("the ID table and the offset table hold LLVM's numbers", async (playground) => {
  await playground.openView("Kernel IDs");
  assert.deepEqual(await playground.table("Kernel IDs"), [
    ["ID", "Kernel", "LDS bytes", "Line"],
    ["0", "@blur", "344", "38"],
    ["1", "@sharpen", "216", "45"],
    ["none", "@histogram", "136", "52"],
  ]);
  assert.deepEqual(await playground.table("Offset table"), [
    ["ID", "Kernel", "@carry", "@weights"],
    ["0", "@blur", "288", "192"],
    ["1", "@sharpen", "160", "64"],
  ]);
});

pageTest("a kernel that does not allocate a variable has poison in its cell", async (playground) => {
  await playground.openView("Kernel IDs");
  await playground.chooseStrategy("table");
  const [headings = [], ...rows] = await playground.table("Offset table");
  assert.deepEqual(
    rows.map((row) => [row[1], row[headings.indexOf("@tile")]]),
    [["@blur", "0"], ["@histogram", "poison"], ["@sharpen", "poison"]],
  );
});

pageTest("dynamic LDS shows where it starts in each kernel", async (playground) => {
  await playground.chooseExample("Dynamic LDS");
  await playground.openView("Kernel IDs");
  assert.deepEqual((await playground.table("Kernel IDs")).map((row) => row.slice(0, 4)), [
    ["ID", "Kernel", "LDS bytes", "Dynamic LDS at"],
    ["0", "@large", "256", "256"],
    ["1", "@small", "16", "16"],
  ]);
  assert.match(await playground.view.innerText(), /there is no offset table/);
});
