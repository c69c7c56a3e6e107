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

pageTest("long metadata starts folded, and is copied all the same", async (playground) => {
  const numbers = Array.from({ length: 101 }, (_, number) => number);
  const nodes = numbers.map((number) => `!${number} = !{i32 ${number}}\n`).join("");
  await playground.paste(`!all = !{${numbers.map((number) => `!${number}`).join(", ")}}\n${nodes}`);
  assert.ok((await playground.output()).endsWith(nodes));
  assert.doesNotMatch(await playground.viewText(), /!0 = /);
  await playground.press("Show 101 lines of metadata");
  assert.match(await playground.viewText(), /!0 = /);
});

pageTest("the view keeps up as lines come and go at either end and in the middle", async (playground) => {
  for (const names of ["ab", "abc", "xabc", "xac", "xc", "yc", "c", "", "ab"]) {
    await playground.paste(`; globals\n${names.replaceAll(/./g, "@$& = global i8 0\n")}`);
    const whole = await playground.output();
    assert.equal((await playground.view.locator(".cm-line").allTextContents()).join("\n"), whole);
  }
});
