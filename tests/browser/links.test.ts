import assert from "node:assert/strict";
import { pageTest, Playground, projectFile } from "./harness.ts";
import { fragmentOf, oneKernel } from "./links.ts";

const LOWER = "-passes amdgpu-lower-module-lds";

/** Opens a link in a new tab. */
async function follow({ page }: Playground, fragment: string): Promise<Playground> {
  const tab = new Playground(await page.context().newPage());
  await tab.page.goto(page.url() + fragment);
  await tab.settled();
  return tab;
}

pageTest("the released link with every field opens whole", async (first) => {
  const tab = await follow(first, `#${projectFile("tests/links/v1-every-field.link").trim()}`);
  const { page } = tab;
  assert.equal(await page.getByLabel("Processor").inputValue(), "gfx90a");
  assert.equal(await tab.pipeline.inputValue(), "dce,amdgpu-lower-module-lds");
  for (const name of ["Legacy", "table", "-O0"]) assert.ok(await page.getByRole("radio", { name }).isChecked(), name);
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Diff");
  assert.match(await tab.view.innerText(), /dce on @helper/);
  assert.equal(await tab.view.getByLabel("Debug info").isChecked(), false);
  assert.deepEqual(await tab.editor.locator(".cm-picked").allTextContents(), [
    "  %dead = add i32 1, 2",
    "  store i8 0, ptr addrspace(3) @tile",
  ]);
  assert.equal(await tab.editor.locator(".selected").first().textContent(), "@tile");
  await tab.openView("Pinned");
  assert.deepEqual((await tab.table("Bytes gained or lost"))[1]?.slice(0, 4), ["@k", "64", "256", "+192"]);
});

pageTest("a flag with no control is shown, and can be removed", async (first) => {
  const tab = await follow(first, fragmentOf([LOWER, "-mattr +xnack"], oneKernel(8)));
  assert.match(await tab.output(), /"target-features"="\+xnack"/);
  await tab.press("Remove -mattr=+xnack");
  assert.doesNotMatch(await tab.output(), /xnack/);
});

pageTest("a link that is cut short, damaged or newer says so", async (first) => {
  const whole = fragmentOf([LOWER], oneKernel(8));
  const cases = {
    "this link is cut short": whole.slice(0, -20),
    "this link is damaged": `${whole.slice(0, -4)}AAAA`,
    "this link is from a newer version": whole.replace("v1", "v2"),
    "this link holds more than the limit of 16 MB": fragmentOf([], " ".repeat(17 << 20)),
  };
  for (const [message, fragment] of Object.entries(cases)) {
    const tab = await follow(first, fragment);
    assert.ok((await tab.page.getByRole("alert").innerText()).includes(message), message);
    await tab.press("Dismiss");
    assert.equal(await tab.page.getByRole("alert").count(), 0);
    await tab.page.close();
  }
});

pageTest("an edit takes the link out of the address, and Back returns to it", async (first) => {
  const fragment = fragmentOf([LOWER], oneKernel(8));
  const tab = await follow(first, fragment);
  await tab.paste(oneKernel(16));
  assert.equal(new URL(tab.page.url()).hash, "");
  await tab.page.goBack();
  await tab.editor.getByText("[8 x i8]").waitFor();
  assert.equal(new URL(tab.page.url()).hash, fragment);
});

pageTest("a press on a line's number selects it, and Shift extends that", async (playground) => {
  await playground.paste(oneKernel(8));
  const number = (text: string) => playground.page.locator(".input .cm-lineNumbers").getByText(text, { exact: true });
  await number("3").click();
  await number("4").click({ modifiers: ["Shift"] });
  assert.deepEqual(await playground.editor.locator(".cm-picked").allTextContents(), oneKernel(8).split("\n").slice(2, 4));
});
