import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { pageTest, viewTest } from "./harness.ts";

async function distinctTexts(elements: Locator): Promise<string[]> {
  return [...new Set(await elements.allTextContents())];
}

pageTest("a variable has one colour everywhere, which no other has", async ({ page }) => {
  const pairs = await page
    .locator("button.chip, .segment.live .fill, .variable")
    .evaluateAll((all) => all.map((one) => [one.textContent, getComputedStyle(one).backgroundColor] as const));
  assert.equal(new Set(pairs.map(([name]) => name)).size, 5);
  assert.equal(new Set(pairs.map(([, colour]) => colour)).size, 5);
  assert.equal(new Set(pairs.map(String)).size, 5);
});

viewTest("LDS", "selecting a variable anywhere selects it everywhere", async (playground) => {
  const { editor, view } = playground;
  const inEditor = () => distinctTexts(editor.locator(".selected"));
  const inView = () => distinctTexts(view.getByRole("button", { pressed: true }));

  await view.locator(".segment", { hasText: "@tile" }).click();
  assert.deepEqual([await inEditor(), await inView()], [["@tile"], ["@tile"]]);

  await editor.getByText("@weights").first().click();
  assert.equal(await view.locator(".segment.selected").count(), 2);
  await playground.openView("Kernel IDs");
  assert.deepEqual(await view.locator("td.selected").allTextContents(), ["192", "64"]);

  await playground.openView("Diff");
  assert.deepEqual(await distinctTexts(view.locator(".selected")), ["@weights"]);
  await view.locator(".cm-deletedChunk").getByText("@carry").first().click();
  assert.deepEqual(await inEditor(), ["@carry"]);

  await playground.openView("LDS");
  await view.getByRole("button", { name: "@carry" }).first().press("Enter");
  assert.deepEqual([await inEditor(), await inView()], [[], []]);
});
