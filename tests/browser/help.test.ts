import assert from "node:assert/strict";
import { pageTest, viewTest } from "./harness.ts";

pageTest("pointing at a term in the editor explains it", async ({ page, editor }) => {
  await editor.getByText("amdgpu_kernel").first().hover();
  assert.match(await page.getByRole("tooltip").innerText(), /^amdgpu_kernel\s+A kernel: an entry point/);
});

viewTest("Output", "the output explains what the pass made", async ({ page, view }) => {
  await view.getByText("@llvm.amdgcn.module.lds", { exact: true }).first().hover();
  assert.match(await page.getByRole("tooltip").innerText(), /the module struct\. It is at address 0/);
});

pageTest("F1 explains the term at the cursor, and Escape puts that away", async (playground) => {
  const { page, editor } = playground;
  const tooltip = page.getByRole("tooltip");
  await playground.paste("; é😀\n@x = global i8 0 ; ptr addrspace(5)");
  await editor.press("ArrowLeft");
  await editor.press("F1");
  assert.match(await tooltip.innerText(), /^addrspace\(5\)\s+Private memory/);
  assert.match((await page.locator(".input .cm-announced").textContent()) ?? "", /Private memory/);
  await editor.press("Escape");
  await tooltip.waitFor({ state: "detached" });
  await editor.press("Home");
  await editor.press("F1");
  assert.equal(await tooltip.count(), 0);
});

pageTest("pointing at a C++ symbol demangles it", async (playground) => {
  await playground.paste("declare void @_Z4foldIfLi8EEvPT_(ptr)");
  await playground.editor.getByText("@_Z4fold").hover();
  assert.equal(await playground.page.getByRole("tooltip").textContent(), "@fold<float, 8>(float*)");
});
