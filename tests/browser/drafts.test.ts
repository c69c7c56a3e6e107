import assert from "node:assert/strict";
import { pageTest, Playground } from "./harness.ts";
import { fragmentOf, oneKernel } from "./links.ts";

async function shows(playground: Playground, text: string): Promise<void> {
  await playground.editor.getByText(text).first().waitFor();
  await playground.settled();
}

async function newTab({ page }: Playground, suffix = ""): Promise<Playground> {
  const tab = new Playground(await page.context().newPage());
  await tab.page.goto(page.url() + suffix);
  await tab.settled();
  return tab;
}

async function draftTitles(playground: Playground): Promise<string[]> {
  await playground.press("Drafts");
  const list = playground.page.getByRole("dialog", { name: "Drafts" });
  await list.getByRole("listitem").or(list.getByText("No drafts yet.")).first().waitFor();
  return list.locator("code").allTextContents();
}

pageTest("the text, the settings and the view survive a reload straight after a key", async (playground) => {
  await playground.chooseProcessor("gfx1100");
  await playground.openView("Args");
  await playground.paste(oneKernel(8, "mine"));
  await playground.page.keyboard.type(" ; last");
  await playground.page.reload();
  await shows(playground, "; last");
  assert.equal(await playground.page.getByLabel("Processor").inputValue(), "gfx1100");
  assert.equal(await playground.page.getByRole("tab", { selected: true }).textContent(), "Args");
  await playground.paste(oneKernel(8, "again"));
  assert.deepEqual(await draftTitles(playground), ["@again"]);
});

pageTest("a large draft survives a reload too", async (playground) => {
  await playground.paste(`${oneKernel(8, "large")}\n${"; filler\n".repeat(40_000)}`);
  await playground.page.reload();
  await shows(playground, "@large");
});

pageTest("Back and Forward move between a draft, an example and a link", async (playground) => {
  const { page } = playground;
  await playground.paste(oneKernel(8, "mine"));
  await playground.chooseExample("Dynamic LDS");
  const example = await playground.inputLines();
  await page.goto(page.url() + fragmentOf([], oneKernel(8, "theirs")));
  await shows(playground, "@theirs");
  await page.goBack();
  await shows(playground, example[0] ?? "");
  await page.goBack();
  await shows(playground, "@mine");
  await page.goForward();
  await shows(playground, example[0] ?? "");
});

pageTest("a second tab starts from the draft, and neither overwrites the other", async (first) => {
  await first.paste(oneKernel(8, "first"));
  const second = await newTab(first);
  await shows(second, "@first");
  await second.paste(oneKernel(8, "second"));
  await first.page.reload();
  await shows(first, "@first");
  await second.page.reload();
  await shows(second, "@second");
  assert.deepEqual(await draftTitles(second), ["@second", "@first"]);
});

pageTest("a draft outlives its tab and a link, and goes only when deleted twice over", async (first) => {
  await first.paste(oneKernel(8, "mine"));
  const tab = await newTab(first, fragmentOf([], oneKernel(8, "theirs")));
  await first.page.close();
  await shows(tab, "@theirs");
  assert.deepEqual(await draftTitles(tab), ["@mine"]);
  await tab.page.getByRole("button", { name: "@mine" }).click();
  await shows(tab, "@mine");
  await draftTitles(tab);
  await tab.press("Delete");
  await tab.press("Delete for good?");
  await tab.page.getByText("No drafts yet.").waitFor();
});

pageTest("an embedded page stores nothing", async (first) => {
  const embedded = await newTab(first, `?embed${fragmentOf([], oneKernel(8))}`);
  await embedded.openView("Output");
  assert.equal(await embedded.page.evaluate(() => history.state as unknown), null);
});

pageTest("a browser that cannot store says so, and the page still works", async ({ page }) => {
  await page.addInitScript(`IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); }`);
  await page.reload();
  const playground = new Playground(page);
  await playground.settled();
  await playground.paste(oneKernel(8));
  assert.match(await page.getByRole("alert").innerText(), /not keeping drafts[^]*QuotaExceededError/);
  assert.match(await playground.output(), /llvm\.amdgcn\.kernel\.k\.lds/);
});

pageTest("a slow run shows progress, and can be cancelled", async (playground) => {
  const { page } = playground;
  // The worker is made busy from outside, so that the test does not depend on the machine's speed.
  await page.workers()[0]?.evaluate("setTimeout(() => { for (;;); })");
  await playground.editor.press("a");
  await page.getByRole("progressbar", { name: "Running" }).waitFor();
  await playground.press("Cancel");
  assert.match(await playground.diagnostics.innerText(), /the run was cancelled/);
  await playground.paste(oneKernel(8));
  assert.match(await playground.diagnostics.innerText(), /No problems found/);
});
