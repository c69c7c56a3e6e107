import assert from "node:assert/strict";
import { pageTest, type Playground } from "./harness.ts";
import { oneKernel } from "./links.ts";

/** Drops files on the editor, each given as its name and its bytes or its size. */
async function drop(playground: Playground, files: [string, number[] | number][]): Promise<void> {
  await playground.editor.evaluate((editor, dropped) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of dropped) {
      dataTransfer.items.add(new File([typeof bytes === "number" ? new ArrayBuffer(bytes) : new Uint8Array(bytes)], name));
    }
    for (const type of ["dragover", "drop"]) {
      editor.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true, composed: true }));
    }
  }, files);
}

pageTest("Open reads a file under the same settings, and Back brings the old text back", async (playground) => {
  const { page } = playground;
  await playground.chooseStrategy("table");
  await playground.paste(oneKernel(4, "typed"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), playground.press("Open")]);
  const buffer = Buffer.from(`\uFEFF${oneKernel(8, "opened")}`.replaceAll("\n", "\r\n"));
  await chooser.setFiles({ name: "k.ll", mimeType: "text/plain", buffer });
  await playground.view.getByRole("article", { name: "@opened" }).waitFor();
  assert.ok(await page.getByRole("radio", { name: "table" }).isChecked());
  await page.goBack();
  await playground.view.getByRole("article", { name: "@typed" }).waitFor();
  assert.deepEqual(await playground.inputLines(), oneKernel(4, "typed").split("\n"));
});

pageTest("a dropped file replaces the input, and bytes that are not UTF-8 become escapes", async (playground) => {
  await drop(playground, [["k.ll", [...Buffer.from(oneKernel(8, '"caf\xE9"'), "latin1")]]]);
  await playground.view.getByRole("article", { name: '@"caf\\E9"' }).waitFor();
  assert.deepEqual(await playground.inputLines(), oneKernel(8, '"caf\\E9"').split("\n"));
  assert.equal(await playground.page.locator(".dropping").count(), 0);
});

pageTest("a file that cannot be opened says why, and the text stays", async (playground) => {
  await playground.paste(oneKernel(4));
  const refusals: [[string, number[] | number][], string][] = [
    [[["<b>.bc", [0x42, 0x43, 0xc0, 0xde]]], "<b>.bc was not opened: the input is LLVM bitcode"],
    [[["huge.ll", 65 << 20]], "huge.ll was not opened: the input is larger than the page's limit of 64 MB"],
    [[["a.ll", 1], ["b.ll", 1]], "only one file can be opened"],
  ];
  for (const [files, message] of refusals) {
    await drop(playground, files);
    await playground.page.getByRole("alert").getByText(message).waitFor();
    assert.deepEqual(await playground.inputLines(), oneKernel(4).split("\n"));
  }
});

pageTest("a pasted lit test offers its RUN lines, and names what Wavepass lacks", async (playground) => {
  const { page } = playground;
  await playground.paste(`; RUN: not opt -S -mcpu=gfx90a -passes='dce,sroa' \\
; RUN:   -amdgpu-lower-module-lds-strategy=table '-<b>' < %s | FileCheck %s
; RUN: llc -O0 -mcpu=gfx1100 -o - %s
${oneKernel(4)}`);
  const offers = page.getByRole("list", { name: "RUN lines" }).getByRole("listitem");
  assert.equal(await offers.count(), 2);
  assert.deepEqual(await offers.first().locator("small").allTextContents(), [
    "Wavepass lacks the pass sroa",
    "Wavepass lacks the flag -<b>",
  ]);
  assert.equal(await playground.pipeline.inputValue(), "amdgpu-lower-module-lds");

  await offers.first().getByRole("button", { name: "Use" }).click();
  await offers.first().getByRole("button", { name: "In use" }).waitFor();
  assert.equal(await playground.pipeline.inputValue(), "dce");
  assert.ok(await page.getByRole("radio", { name: "table" }).isChecked());

  await offers.last().getByRole("button", { name: "Use" }).click();
  await playground.view.getByText("on gfx1100").waitFor();
  assert.ok(await page.getByRole("radio", { name: "-O0" }).isChecked());
  assert.equal(await playground.pipeline.inputValue(), "dce");

  await playground.paste(oneKernel(4));
  assert.equal(await offers.count(), 0);
});
