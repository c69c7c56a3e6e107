// The main flows again, in Firefox.

import assert from "node:assert/strict";
import { firefoxTest } from "./firefox.ts";
import { fragmentOf, oneKernel } from "./links.ts";
import { everyKindOfName } from "./modules.ts";

const INPUT = ".input >>> .cm-line";
const LOWER = "-passes amdgpu-lower-module-lds";

firefoxTest("a first visit shows the example, drawn to scale", async ({ page }) => {
  assert.match(await page.evaluate(() => navigator.userAgent), /Firefox/);
  const [counts = 0, bins = 0] = await page.$$eval('[aria-label="@histogram"] .magnified .segment', (ranges) =>
    ranges.map((range) => range.getBoundingClientRect().width),
  );
  assert.equal(Math.round((72 * counts) / bins), 64);
});

firefoxTest("typing reruns, an error is marked, and Undo takes it back", async (tab) => {
  await tab.append("define amdgpu_kernel void @typed() { store i8 0, ptr addrspace(3) @bins ret void }");
  assert.match(await tab.text('[aria-label="@typed"] .summary'), /^72 of [\d,]+ bytes/);
  await tab.append("?");
  assert.equal(await tab.text(".input >>> .cm-lintRange-error"), "?");
  await tab.press("button::-p-text(Undo)");
  assert.equal(await tab.text(".diagnostics"), "No problems found.");
});

const DRAWN: Record<string, RegExp> = {
  Frames: /@second → .*@helper/,
  Strategies: /1 lookup/,
  LDS: /@llvm\.amdgcn\.module\.lds/,
  "Kernel IDs": /has a row for each ID/,
  Calls: /unknown callee/,
  Args: /global_buffer/,
  Atomics: /atomicrmw fadd float/,
  Diff: /−\d+ \+\d+ lines[^]*@llvm\.amdgcn\.module\.lds/,
  Decisions: /Put in the offset table/,
  Manager: /Timeline/,
  Compare: /Both managers give the same IR/,
  Pinned: /Pin this run/,
  Output: /llvm\.amdgcn\.lds\.offset\.table/,
};

firefoxTest(
  "every view draws the module",
  async (tab) => {
    for (const view of (await tab.text('[role="tab"]')).split("\n")) {
      await tab.openView(view);
      assert.match((await tab.text("#view")) + (await tab.text("#view >>> .cm-line")), DRAWN[view] ?? assert.fail(view));
    }
  },
  fragmentOf([LOWER], everyKindOfName((role) => role)),
);

firefoxTest("a link opens with its input and its view", async (tab) => {
  await tab.visit(fragmentOf([LOWER, "view lds"], oneKernel(400, "linked")));
  assert.equal(await tab.text(INPUT), oneKernel(400, "linked"));
  assert.equal(await tab.text('[role="tab"][aria-selected="true"]'), "LDS");
  assert.match(await tab.text("#view"), /@llvm\.amdgcn\.kernel\.linked\.lds400 bytes/);
});

firefoxTest(
  "a reload keeps the draft, the theme and the panes' sizes",
  async (tab) => {
    const { page } = tab;
    await tab.append(" ; kept");
    await page.select('[aria-label="Theme"]', "2");
    await page.focus(".splitter.input-width");
    await page.keyboard.press("End");
    const width = () => page.$eval(".pane.input", (pane) => pane.clientWidth);
    const widened = await width();
    assert.ok(widened > 720);

    await page.reload();
    await tab.settled();
    assert.equal(await tab.text(INPUT), `${oneKernel(4)} ; kept`);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(22, 25, 31)");
    assert.equal(await width(), widened);
  },
  fragmentOf([], oneKernel(4)),
);
