import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";

pageTest("the ruler shows explicit arguments, the gaps between them and the hidden ones", async (playground) => {
  await playground.chooseExample("Kernel arguments");
  const scale = playground.view.getByRole("article", { name: "@scale" });
  assert.match(await scale.innerText(), /312 bytes, aligned to 16/);
  assert.deepEqual((await playground.table("Explicit arguments", scale)).slice(1), [
    ["%mode", "0", "0x0", "1", "1", "i8", "by_value"],
    ["%out", "8", "0x8", "8", "8", "ptr addrspace(1)", "global_buffer"],
    ["%factor", "16", "0x10", "16", "16", "<3 x float>", "by_value"],
    ["%count", "32", "0x20", "2", "2", "i16", "by_value"],
    ["%shape", "40", "0x28", "16", "8", "byref(%Shape)", "by_value"],
  ]);
  assert.deepEqual(await scale.locator(".explicit .padding .tick").allTextContents(), ["1", "34"]);

  await scale.getByRole("button", { name: /hidden arguments/ }).click();
  assert.deepEqual((await playground.table("Hidden arguments", scale))[1], ["hidden_block_count_x", "56", "0x38", "4", "4"]);
  assert.doesNotMatch(await playground.view.getByRole("article", { name: "@clear" }).innerText(), /hidden/);
});
