import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pageTest, type Playground } from "./harness.ts";
import { oneVariable } from "./modules.ts";

for (const width of [390, 1024]) {
  pageTest(
    `at ${width} pixels no view is wider than the window, even with a long name`,
    async (playground) => {
      for (const input of [undefined, oneVariable("long".repeat(40), 4).replace("@k(", `@${"kernel".repeat(30)}(`)]) {
        if (input) await playground.paste(input);
        for await (const view of playground.views()) {
          assert.equal(await playground.page.evaluate(() => document.documentElement.scrollWidth), width, view);
          assert.equal(await playground.view.evaluate((panel) => panel.scrollWidth - panel.clientWidth), 0, view);
        }
      }
    },
    { viewport: { width, height: 844 } },
  );
}

function isDark(page: Page, selector = ".cm-content"): Promise<boolean> {
  const redOfText = (element: Element) => Number(/\d+/.exec(getComputedStyle(element).color)?.[0]);
  return page.locator(selector).first().evaluate(redOfText).then((red) => red > 128);
}

pageTest("the colours follow the system's scheme, until a theme is chosen", async ({ page }) => {
  assert.equal(await isDark(page), false);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(page), true);
  await page.getByLabel("Theme").selectOption("Light");
  assert.equal(await isDark(page), false);
  await page.getByLabel("Theme").selectOption("System theme");
  assert.equal(await isDark(page), true);
});

pageTest("a chosen theme is remembered, and holds before the page has a body to paint", async (playground) => {
  const { page } = playground;
  await page.getByLabel("Theme").selectOption("Dark");
  await page.addInitScript(`new MutationObserver(() => {
    if (document.body) window.firstScheme ??= document.documentElement.dataset.theme ?? "none";
  }).observe(document, { childList: true, subtree: true })`);
  await page.reload();
  await playground.settled();
  assert.equal(await page.evaluate("firstScheme"), "dark");
  assert.equal(await isDark(page), true);
  assert.equal(await page.getByLabel("Theme").locator(":checked").innerText(), "Dark");
});

async function paneSize({ page }: Playground, pane: string, side: "width" | "height" = "width"): Promise<number> {
  return Math.round((await page.locator(`.pane.${pane}`).boundingBox())?.[side] ?? 0);
}

pageTest("a pane is resized by dragging, keeps its size, and gets its own back on a double click", async (playground) => {
  const { page } = playground;
  const first = await paneSize(playground, "input");
  const handle = page.getByRole("separator", { name: "Width of the editor" });
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(360, 400, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(500, 400);
  assert.equal(await paneSize(playground, "input"), 360);
  assert.equal(await handle.getAttribute("aria-valuenow"), "25");

  await page.reload();
  await playground.settled();
  assert.equal(await paneSize(playground, "input"), 360);
  await handle.dblclick();
  assert.equal(await paneSize(playground, "input"), first);
});

pageTest("the keyboard resizes panes, and cannot squeeze the result away", async (playground) => {
  const { page } = playground;
  const handle = page.getByRole("separator", { name: "Width of the pass list" });
  await handle.press("ArrowRight");
  assert.equal(await paneSize(playground, "passes"), 269);
  await handle.press("End");
  await page.getByRole("separator", { name: "Width of the editor" }).press("End");
  assert.equal(await paneSize(playground, "result"), 352);
  await handle.press("Enter");
  assert.equal(await paneSize(playground, "passes"), 240);

  await page.setViewportSize({ width: 1024, height: 768 });
  const height = await paneSize(playground, "input", "height");
  await page.getByRole("separator", { name: "Height of the editor" }).press("ArrowUp");
  assert.ok((await paneSize(playground, "input", "height")) < height);
  await page.setViewportSize({ width: 390, height: 844 });
  assert.equal(await page.getByRole("separator").count(), 0);
});
