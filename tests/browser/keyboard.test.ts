import assert from "node:assert/strict";
import { pageTest, type Playground, viewTest } from "./harness.ts";

/** Presses each key, and gives the name of what has the focus after each. */
async function walk({ page }: Playground, ...keys: string[]): Promise<string[]> {
  const names: string[] = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    names.push(await page.locator(":focus").last().evaluate((focused) => focused.ariaLabel ?? focused.textContent));
  }
  return names;
}

viewTest("LDS", "the keyboard leaves the editor and works the tabs and the strategy picker", async (playground) => {
  const { page } = playground;
  await playground.editor.focus();
  assert.deepEqual(await walk(playground, "Tab"), ["Width of the editor"]);
  await playground.steps.focus();
  assert.deepEqual(await walk(playground, "Tab", "Tab", "ArrowRight"), ["Width of the pass list", "LDS", "Kernel IDs"]);

  await page.getByRole("radio", { name: "hybrid", checked: true }).press("ArrowRight");
  await playground.settled();
  assert.ok(await page.getByRole("radio", { name: "module" }).isChecked());
  assert.match(await playground.view.innerText(), /there is no offset table/);
});

pageTest("the arrows go along a bar, each range tells its reason, and Enter selects its variable", async (playground) => {
  const bar = playground.view.getByRole("article", { name: "@histogram" }).locator(".magnified");
  await bar.getByRole("option").first().focus();
  assert.deepEqual(await walk(playground, "ArrowRight", "ArrowRight", "Home", "End"), ["@bins64", "@bins64", "@counts0", "@bins64"]);
  const told = await bar.locator(":focus").evaluate((range) => getComputedStyle(range, "::after").content);
  assert.match(told, /@bins at offset 64: the kernel uses it/);
  await playground.page.keyboard.press("Enter");
  assert.equal(await playground.editor.locator(".selected").first().innerText(), "@bins");
  assert.equal(await bar.getByRole("option", { selected: true }).count(), 1);
});

viewTest("LDS", "the arrows keep to a table's rows and columns", async (playground) => {
  const [, first, second] = await playground.table("Variables");
  await playground.view.getByRole("table", { name: "Variables" }).locator("..").focus();
  assert.deepEqual(await walk(playground, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp"), [
    first?.[0],
    second?.[0],
    `Go to line ${second?.at(-1) ?? ""}`,
    `Go to line ${first?.at(-1) ?? ""}`,
  ]);
});

viewTest("Calls", "the arrows reach every node of the call graph, and Space selects a variable", async (playground) => {
  const graph = playground.view.getByRole("group", { name: "Call graph" });
  const count = await graph.locator(".node").count();
  await graph.focus();
  const met = await walk(playground, "ArrowDown", ...Array<string>(count - 1).fill("ArrowRight"));
  assert.equal(new Set(met).size, count);

  await walk(playground, "Home", ...Array<string>(met.indexOf("@carry")).fill("ArrowRight"), "Space");
  await playground.settled();
  assert.equal(await graph.locator(".lds.selected:focus").getAttribute("aria-label"), "@carry");
});

pageTest("each cell of the atomics grid tells its reason to the keyboard", async (playground) => {
  await playground.chooseExample("An atomic becomes a loop");
  const grid = playground.view.getByRole("table", { name: "Processors and scopes" });
  await grid.locator("..").focus();
  await walk(playground, "ArrowDown", "ArrowDown", "ArrowRight");
  const cell = grid.locator("tbody tr:nth-child(2) td:nth-of-type(2):focus");
  assert.match(await cell.evaluate((focused) => getComputedStyle(focused, "::after").content), /\w+ \w+ \w+/);
});
