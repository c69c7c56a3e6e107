import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pageTest, projectFile } from "./harness.ts";
import { oneVariable } from "./modules.ts";

pageTest("every example is in the menu, and its output is opt-22's", async (playground) => {
  const titles = await playground.page.getByLabel("Example").locator("option:enabled").allTextContents();
  const outputs: string[] = [];
  for (const title of titles) {
    await playground.chooseExample(title);
    outputs.push(await playground.output());
  }
  const files = readdirSync(new URL("../../static/examples", import.meta.url));
  assert.deepEqual(outputs.sort(), files.map((file) => projectFile(`tests/browser/expected/${file}`)).sort());
});

pageTest("a module gets the default triple only when it names none", async (playground) => {
  await playground.paste(oneVariable("v", 4));
  assert.match(await playground.output(), /^target triple = "amdgcn-amd-amdhsa"$/m);
  await playground.paste(`target triple = "amdgcn-amd-amdpal"\n${oneVariable("v", 4)}`);
  assert.match(await playground.output(), /^target triple = "amdgcn-amd-amdpal"$/m);
});
