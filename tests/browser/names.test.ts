import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";

const MODULE = `
@_ZZ5stagefE4tile = addrspace(3) global [64 x float] poison
define void @_Z5stagef(float %x) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %slot
  %old = atomicrmw fadd ptr addrspace(3) @_ZZ5stagefE4tile, float %x monotonic
  ret void
}
define amdgpu_kernel void @_Z4foldIfLi8EEvPT_(ptr addrspace(1) %out) {
  call void @_Z5stagef(float 1.0)
  ret void
}`;

pageTest("every view shows C++ names demangled", async (playground) => {
  const { page, view } = playground;
  await playground.paste(MODULE);
  await playground.setPipeline("amdgpu-lower-module-lds,function(dce)");
  for (const [name, expected] of Object.entries({
    Frames: "@fold<float, 8>(float*) → @stage(float)",
    Strategies: "@fold<float, 8>(float*)",
    LDS: "@llvm.amdgcn.kernel.fold<float, 8>(float*).lds",
    "Kernel IDs": "@fold<float, 8>(float*)",
    Calls: "@stage(float)::tile",
    Args: "@fold<float, 8>(float*)",
    Atomics: "in @stage(float)",
    Decisions: "@stage(float)::tile",
    Manager: "@stage(float)",
  })) {
    await playground.openView(name);
    const text = await view.innerText();
    assert.ok(text.includes(expected), `${name} lacks ${expected}:\n${text}`);
    assert.doesNotMatch(await page.locator(".passes, .diagnostics").allInnerTexts().then((rest) => text + rest.join()), /_Z/, name);
  }
});

pageTest("the mangled name is in the tooltip", async (playground) => {
  await playground.paste(MODULE);
  const title = await playground.view.locator("h3 .symbol").getAttribute("title");
  assert.equal(title, "fold<float, 8>(float*)\n_Z4foldIfLi8EEvPT_");
});

pageTest("a search matches either spelling", async (playground) => {
  const { page, view, steps } = playground;
  const kernels = Array.from({ length: 12 }, (_, n) => `define amdgpu_kernel void @_Z1kILi${n}EEvv() { ret void }`);
  await playground.paste(kernels.join("\n"));
  await playground.setPipeline("dce");
  for (const search of ["k<11>", "Li11E"]) {
    await view.getByRole("searchbox").fill(search);
    assert.deepEqual(await view.locator("h3").allTextContents(), ["@k<11>()"]);
    await page.getByLabel("Search passes").fill(search);
    assert.deepEqual(await steps.locator(".step").allTextContents(), ["@k<11>()"]);
  }
});

pageTest("copying a name gives its symbol", async (playground) => {
  const { page, view } = playground;
  await playground.paste(MODULE);
  await view.locator("h3 .symbol").click();
  await page.keyboard.press("ControlOrMeta+c");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "_Z4foldIfLi8EEvPT_");
});
