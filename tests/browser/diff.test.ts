import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";
import { manyKernels, oneVariable } from "./modules.ts";

pageTest("the diff covers globals, types and attributes, and follows edits", async (playground) => {
  await playground.openView("Diff");
  // The declaration keeps the changes to the kernel apart from those to the variable.
  await playground.paste(`declare void @f()\n${oneVariable("v", 12)}`);
  // The merge view joins changes that only a blank line separates.
  assert.deepEqual(await playground.view.locator(".cm-deletedLine", { hasText: /\S/ }).allTextContents(), [
    "@v = addrspace(3) global [12 x i8] poison",
    "define amdgpu_kernel void @k() {",
    "  store i8 0, ptr addrspace(3) @v, align 1",
  ]);
  const added = await playground.view.locator(".cm-changedLine").allTextContents();
  assert.ok(added.includes("%llvm.amdgcn.kernel.k.lds.t = type { [12 x i8] }"));
  assert.ok(added.includes('attributes #0 = { "amdgpu-lds-size"="12" }'));
  assert.ok(!added.includes("  ret void"));
  // In a rewritten line, only the words that changed are marked.
  assert.ok((await playground.view.locator(".cm-changedText").allTextContents()).includes(" #0"));
  // Deleted lines are highlighted too, inside their changed words and outside.
  const store = playground.view.locator(".cm-deletedLine", { hasText: "store" });
  assert.deepEqual(await store.locator(".ir-keyword, .cm-deletedText .ir-global.variable").allTextContents(), ["store", "@v"]);
});

pageTest("a module that the pass leaves alone has an empty diff", async (playground) => {
  await playground.openView("Diff");
  await playground.paste("declare void @f()\n");
  assert.match(await playground.view.innerText(), /changed nothing/);
  assert.equal(await playground.view.locator(".cm-changedLine, .cm-deletedLine").count(), 0);
});

pageTest("an edit keeps the diff's scroll position", async (playground) => {
  await playground.openView("Diff");
  const scroller = playground.view.locator(".cm-scroller");
  await scroller.evaluate((element) => { element.scrollTo(0, 400); });
  await playground.editor.press("ControlOrMeta+End");
  await playground.type("; a comment");
  await scroller.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
  assert.ok((await scroller.evaluate((element) => element.scrollTop)) > 250);
});

pageTest("a very long diff starts folded", async (playground) => {
  await playground.openView("Diff");
  await playground.paste(manyKernels(150));
  const lastLine = async () => {
    await playground.view.getByRole("textbox").press("ControlOrMeta+End");
    return playground.view.locator(".cm-line", { hasText: /\S/ }).last().innerText();
  };
  assert.doesNotMatch(await lastLine(), /^!0 = /);
  await playground.view.getByRole("button", { name: /Show more changed lines \(500 of / }).click();
  assert.match(await lastLine(), /^!0 = /);
});
