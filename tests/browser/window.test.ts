import assert from "node:assert/strict";
import { pageTest, viewTest } from "./harness.ts";

viewTest("LDS", "the keyboard leaves the editor and works the tabs and the strategy picker", async (playground) => {
  const { page } = playground;
  await playground.editor.press("Tab");
  assert.equal(await page.getByLabel("Passes", { exact: true }).locator(":focus").count(), 1);
  await playground.steps.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator('[role="tab"][aria-selected="true"]:focus').innerText(), "Kernel IDs");

  await page.getByRole("radio", { name: "hybrid", checked: true }).press("ArrowRight");
  await playground.settled();
  assert.ok(await page.getByRole("radio", { name: "module" }).isChecked());
  assert.match(await playground.view.innerText(), /there is no offset table/);
});

pageTest(
  "no view is wider than a phone",
  async (playground) => {
    for (const tab of await playground.page.getByRole("tab").allTextContents()) {
      await playground.openView(tab);
      assert.equal(await playground.page.evaluate(() => document.documentElement.scrollWidth), 390, tab);
    }
  },
  { viewport: { width: 390, height: 844 } },
);

pageTest("the colours follow the system's scheme", async ({ page, editor }) => {
  const redOfText = () => editor.evaluate((element) => Number(/\d+/.exec(getComputedStyle(element).color)?.[0]));
  assert.ok((await redOfText()) < 64);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await redOfText()) > 192);
});
