import assert from "node:assert/strict";
import { pageTest, viewTest } from "./harness.ts";

pageTest("an error is marked on its token after wide characters, and its message jumps there", async (playground) => {
  await playground.paste('; é😀😀\n@"ü" = global oops 0\n\n');
  assert.deepEqual(await playground.editor.locator(".cm-lintRange-error").allTextContents(), ["oops"]);
  await playground.diagnostics.getByRole("button", { name: /error.*line 2/ }).click();
  await playground.page.keyboard.type("^");
  assert.equal((await playground.inputLines())[1], '@"ü" = global ^oops 0');
});

viewTest("LDS", "while the input has an error, the last good result stays and is marked stale", async (playground) => {
  const good = await playground.table("Variables");
  const notice = playground.page.getByText("Stale");
  await playground.editor.press("ControlOrMeta+End");
  await playground.type("?");
  assert.ok(await notice.isVisible());
  assert.deepEqual(await playground.table("Variables"), good);
  assert.ok(await playground.view.getByRole("button", { name: "Go to line 8" }).isDisabled());
  await playground.openView("Args");
  assert.match(await playground.view.innerText(), /@blur/);
  await playground.openView("Diff");
  assert.match(await playground.view.innerText(), /Whole run: −/);
  assert.ok(await notice.isVisible());
  assert.match(await playground.diagnostics.innerText(), /^error/);

  await playground.press("Undo");
  assert.equal(await notice.count(), 0);
  assert.equal(await playground.editor.locator(".cm-lintRange").count(), 0);
});

pageTest("a refusal by the pass gives its cause and remedy", async (playground) => {
  await playground.chooseStrategy("kernel");
  assert.match(await playground.diagnostics.innerText(), /Cause: .*@blur[^]*Remedy: /);
});

pageTest("input over 64 MB is refused, counted in bytes", async (playground) => {
  // Three bytes a character, so it is under the limit by JavaScript's count.
  await playground.paste(`;${"語".repeat(1023)}\n`.repeat(22_000));
  assert.match(await playground.diagnostics.innerText(), /larger than the page's limit of 64 MB/);
  await playground.press("Undo");
  assert.equal(await playground.diagnostics.innerText(), "No problems found.");
});
