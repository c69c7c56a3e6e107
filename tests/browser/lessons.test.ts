import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pageTest, type Playground, projectFile } from "./harness.ts";

const AREAS: Record<string, string> = { input: ".pane.input", view: "#view", messages: ".diagnostics" };

const band = ({ page }: Playground) => page.getByRole("region", { name: "Current lesson" });

async function visit(playground: Playground, query: string): Promise<void> {
  await playground.page.goto(new URL(query, playground.page.url()).href);
  await playground.settled();
}

async function assertStep(playground: Playground, title: string): Promise<void> {
  await band(playground).getByRole("heading", { name: title, exact: true }).waitFor();
  await playground.settled();
}

/** Waits for a mark on each thing that this part of a lesson's file points at. */
async function assertPoints({ page }: Playground, part: string): Promise<void> {
  for (const [, area = "", text = ""] of part.matchAll(/^point: (\w+) (?:.* > )?(.*)$/gm)) {
    const marks = page.locator(AREAS[area] ?? "").locator("[data-pointed]");
    const mark = marks.filter({ hasText: text }).or(marks.and(page.getByLabel(text, { exact: true }))).first();
    await mark.waitFor({ timeout: 10_000 });
    assert.equal(await mark.evaluate((element) => getComputedStyle(element).outlineStyle), "dashed");
  }
}

for (const [index, file] of readdirSync(new URL("../../static/lessons", import.meta.url)).sort().entries()) {
  pageTest(`each step of ${file} opens, points and makes its edit`, async (playground) => {
    await playground.page.getByLabel("Lesson", { exact: true }).selectOption(String(index));
    const steps = projectFile(`static/lessons/${file}`).split(/^## /m).slice(1);
    for (const [number, step] of steps.entries()) {
      const [start = "", , result = ""] = step.split(/^### /m);
      if (number > 0) await playground.press("Next");
      await assertStep(playground, start.slice(0, start.indexOf("\n")));
      assert.equal(await playground.page.getByText("no view named").count(), 0);
      await assertPoints(playground, start);
      assert.equal(await band(playground).getByRole("status").textContent(), "");
      await playground.press("Do it for me");
      await band(playground).getByRole("button", { name: "Start again" }).waitFor();
      await assertPoints(playground, result);
      assert.match(await band(playground).getByRole("status").innerText(), /^[^{}]+\.$/);
    }
  });
}

pageTest("a step has a readable address, and survives a reload and Back", async (playground) => {
  const { page } = playground;
  await visit(playground, "?lesson=padding&step=2");
  await assertStep(playground, "Small variables fill the gaps");
  await playground.press("Next");
  await page.waitForURL(/\?lesson=padding&step=3$/);
  await playground.press("Do it for me");
  await page.reload();
  await band(playground).getByText("bytes now fit").waitFor();
  await page.goBack();
  await band(playground).getByRole("button", { name: "Do it for me" }).waitFor();
  await page.goBack();
  await assertStep(playground, "Small variables fill the gaps");
  await playground.press("Close the lesson");
  assert.deepEqual([await band(playground).count(), new URL(page.url()).search], [0, ""]);
});

pageTest("a lesson leaves the user's own text behind Back", async (playground) => {
  const mine = "define void @mine() { ret void }";
  await playground.paste(mine);
  await playground.page.getByLabel("Lesson", { exact: true }).selectOption("0");
  await assertStep(playground, "The kernel pays");
  await playground.page.goBack();
  await playground.editor.getByText("@mine").waitFor();
  assert.deepEqual([await playground.inputLines(), await band(playground).count()], [[mine], 0]);
});

pageTest("the result appears when the user makes the edit, and not for another", async (playground) => {
  const status = band(playground).getByRole("status");
  await visit(playground, "?lesson=pass-managers");
  await playground.chooseManager("Legacy");
  assert.match(await status.innerText(), /flat list/);
  await visit(playground, "?lesson=module-strategy");
  const text = (await playground.inputLines()).join("\n");
  await playground.paste(text.replace("[256", "[300"));
  assert.match(await status.innerText(), /your own changes/);
  await playground.paste(text.replace("[256", "[ 512"));
  assert.match(await status.innerText(), /offset 2,048/);
  await visit(playground, "?lesson=atomics&step=3");
  await playground.view.getByRole("button", { name: "Apply together" }).click();
  await status.getByText("Nothing checks these promises").waitFor();
});

pageTest("only the line that an edit wrote is marked", async (playground) => {
  await visit(playground, "?lesson=kernel-strategy&step=2");
  await playground.press("Do it for me");
  const marks = playground.editor.locator("[data-pointed]");
  await marks.waitFor();
  assert.deepEqual(await marks.evaluate((line) => [line.previousSibling?.textContent, line.textContent]), [
    "  call void @count()",
    "  call void @stage()",
  ]);
});

pageTest("an address that names no step says so", async (playground) => {
  await visit(playground, "?lesson=<b>none");
  await playground.page.getByText("there is no lesson named '<b>none'").waitFor();
  await visit(playground, "?lesson=padding&step=0");
  await playground.page.getByText("go from 1 to 3").waitFor();
});
