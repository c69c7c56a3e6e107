import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";
import { oneVariable } from "./modules.ts";

pageTest("the IR is highlighted", async (playground) => {
  await playground.paste(`; note\n${oneVariable("v", 4)}`);
  const tokens = (kind: string) => playground.editor.locator(`.ir-${kind}`).allTextContents();
  assert.deepEqual(await tokens("comment"), ["; note"]);
  assert.deepEqual(await tokens("global"), ["@v", "@k", "@v"]);
  assert.ok((await tokens("keyword")).includes("store"));
});

pageTest("the end of a long input is highlighted as soon as it is on screen, and Ctrl-/ comments a line out", async (playground) => {
  await playground.paste(`${"; more\n".repeat(50_000)}@last = global i8 0x1F`);
  await playground.editor.press("ControlOrMeta+End");
  await playground.editor.locator(".ir-global", { hasText: "@last" }).waitFor();
  assert.deepEqual(await playground.editor.locator(".ir-constant").allTextContents(), ["0x1F"]);
  await playground.editor.press("ControlOrMeta+/");
  await playground.editor.locator(".ir-comment", { hasText: "; @last" }).waitFor();
});

pageTest("fast typing ends on the answer to the last key", async (playground) => {
  await playground.paste("");
  await playground.type(oneVariable("typed", 24).replaceAll("\n", " "));
  assert.match(await playground.view.innerText(), /24 of 32,768 bytes/);
  assert.equal(await playground.diagnostics.innerText(), "No problems found.");
});

pageTest("choosing examples can be undone", async (playground) => {
  const mine = oneVariable("mine", 4);
  await playground.paste(mine);
  await playground.chooseExample("Dynamic LDS");
  await playground.chooseExample("An indirect call");
  await playground.press("Undo");
  assert.equal(await playground.page.getByLabel("Example").locator("option:checked").innerText(), "Dynamic LDS");
  await playground.editor.press("ControlOrMeta+z");
  await playground.settled();
  assert.equal((await playground.inputLines()).join("\n"), mine);
  assert.match(await playground.view.innerText(), /@mine/);
  await playground.press("Redo");
  assert.match(await playground.view.innerText(), /@scratch/);
});

pageTest("a long module that is pasted over the input shows its first lines", async (playground) => {
  await playground.paste(`; first\n${"; more\n".repeat(500)}`);
  await playground.type(";");
  assert.equal((await playground.inputLines())[0], ";; first");
});
