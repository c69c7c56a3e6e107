import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { pageTest, Playground } from "./harness.ts";

const fontSize = (text: Locator) => text.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

pageTest("presenting enlarges the type, the arrows turn the views, and Escape leaves", async (playground) => {
  const { page, editor } = playground;
  const turn = async (key: string) => {
    await page.keyboard.press(key);
    await playground.settled();
    return page.getByRole("tab", { selected: true }).textContent();
  };
  const usual = await fontSize(editor);
  await playground.press("Present");
  assert.ok((await fontSize(editor)) > usual * 1.25);
  assert.deepEqual(
    [await turn("ArrowRight"), await turn("ArrowLeft"), await turn("PageUp"), await turn("ArrowLeft")],
    ["Strategies", "Frames", "Output", "Compare"],
  );
  await editor.focus();
  assert.equal(await turn("ArrowRight"), "Compare");
  await editor.blur();
  await page.keyboard.press("Escape");
  assert.deepEqual([await fontSize(editor), await turn("ArrowRight")], [usual, "Compare"]);
});

pageTest("in a lesson the arrows show each step, and then its edit", async (playground) => {
  const { page } = playground;
  const lesson = page.getByRole("region", { name: "Current lesson" });
  await page.getByLabel("Lesson", { exact: true }).selectOption({ label: "3. The kernel strategy" });
  await playground.press("Present");
  for (const [key, words] of [
    ["ArrowRight", "Now each kernel allocates 1,280 bytes"],
    ["ArrowRight", "It does not always apply"],
    ["ArrowRight", "LLVM refuses the module"],
    ["ArrowLeft", "Do it for me"],
    ["ArrowLeft", "A struct for each kernel"],
  ] as const) {
    await page.keyboard.press(key);
    await lesson.getByText(words).waitFor();
  }
});

pageTest("a link works in a small frame, and leads to the whole page", async ({ page }) => {
  const site = page.url();
  await page.route(`${site}blog`, (route) =>
    route.fulfill({
      contentType: "text/html",
      body: '<link rel="icon" href="icon.svg"><iframe src="./?embed&lesson=padding" width="700" height="400"></iframe>',
    }),
  );
  await page.goto(`${site}blog`);
  const frame = page.frameLocator("iframe");
  const open = frame.getByRole("link", { name: "Open in Wavepass" });
  const entries = await page.evaluate(() => history.length);
  await frame.getByRole("button", { name: "Do it for me" }).click();
  await frame.getByText("The gap closes").waitFor();
  assert.equal(await page.evaluate(() => history.length), entries);

  await frame.getByRole("tab", { name: "Args" }).click();
  const [opened] = await Promise.all([page.context().waitForEvent("page"), open.click()]);
  await new Playground(opened).settled();
  assert.equal(await opened.getByRole("tab", { selected: true }).textContent(), "Args");
  assert.equal(await opened.getByLabel("Super-align").isChecked(), false);
  await opened.getByText("The gap closes").waitFor();

  const address = `./?embed${new URL((await open.getAttribute("href")) ?? "").hash}`;
  await page.locator("iframe").evaluate((iframe: HTMLIFrameElement, src) => (iframe.src = src), address);
  await frame.getByRole("table", { name: "Explicit arguments" }).waitFor();
  assert.equal(await frame.getByRole("banner").count(), 0);
  const size = await frame.locator("html").evaluate(({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight]);
  assert.deepEqual(size, [700, 400]);
});
