import assert from "node:assert/strict";
import axe from "axe-core";
import { pageTest, type Playground } from "./harness.ts";
import { everyKindOfName } from "./modules.ts";

/** Each serious or critical violation on the page as it stands. */
async function violations({ page }: Playground, state: string): Promise<string[]> {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const results = await page.evaluate<axe.Result[]>(
    `axe.run({ resultTypes: ["violations"], preload: false }).then((results) => results.violations)`,
  );
  return results
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${state}: ${id} at ${String(node.target)}. ${node.failureSummary ?? ""}`));
}

for (const [colorScheme, width] of [["light", 1440], ["dark", 1440], ["light", 390]] as const) {
  pageTest(
    `axe finds nothing serious in any view, in the ${colorScheme} theme at ${width} pixels`,
    async (playground) => {
      const found: string[] = [];
      // This module gives each view something to draw, and the foot of the page a finding.
      await playground.paste(everyKindOfName((role) => role));
      await playground.view.getByRole("button", { name: "@shared" }).first().click();
      for await (const view of playground.views()) found.push(...(await violations(playground, view)));

      await playground.chooseExample("optnone: the managers differ");
      found.push(...(await violations(playground, "differences")));
      await playground.chooseExample("Just over the limit");
      await playground.page.getByLabel("Preset").selectOption("Back end at -O2");
      await playground.settled();
      found.push(...(await violations(playground, "a preset and a suggestion")));
      await playground.openView("Pinned");
      await playground.press("Pin this run");
      await playground.chooseProcessor("gfx950");
      await playground.page.getByLabel("Super-align").uncheck();
      await playground.settled();
      found.push(...(await violations(playground, "a pinned run")));
      for (const dialog of ["Share", "Drafts"]) {
        await playground.press(dialog);
        found.push(...(await violations(playground, dialog)));
        await playground.page.keyboard.press("Escape");
      }
      await playground.page.getByRole("combobox", { name: "Lesson" }).selectOption({ index: 1 });
      await playground.page.locator(".lesson").waitFor();
      await playground.settled();
      found.push(...(await violations(playground, "a lesson")));
      await playground.pipeline.fill("amdgpu-");
      await playground.settled();
      found.push(...(await violations(playground, "completions, an error and a stale view")));
      await playground.setPipeline("dce,wavepass-fold-constants");
      await playground.paste("; RUN: opt -passes=sroa %s");
      found.push(...(await violations(playground, "a RUN line")));
      await playground.press("Share");
      await playground.press("lit test");
      await playground.page.getByLabel("Copied text").waitFor();
      found.push(...(await violations(playground, "the Share dialog")));
      assert.deepEqual(found, []);
    },
    { colorScheme, viewport: { width, height: 900 } },
  );
}

for (const colorScheme of ["light", "dark"] as const) {
  pageTest(
    `axe finds nothing serious in a lesson, presented or embedded, in the ${colorScheme} theme`,
    async (playground) => {
      const { page } = playground;
      const found: string[] = [];
      for (const [query, button] of [["?lesson=ownership", "Present"], ["?embed&lesson=padding", "Do it for me"]] as const) {
        await page.goto(new URL(query, page.url()).href);
        await playground.settled();
        found.push(...(await violations(playground, query)));
        await playground.press(button);
        found.push(...(await violations(playground, button)));
      }
      assert.deepEqual(found, []);
    },
    { colorScheme },
  );
}
