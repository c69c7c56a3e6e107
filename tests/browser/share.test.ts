import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import type { Locator } from "playwright-core";
import { pageTest, type Playground } from "./harness.ts";
import { oneKernel } from "./links.ts";

const TWO_KERNELS = `; A comment.
@"a;b" = addrspace(3) global [70000 x i8] poison
@small = addrspace(3) global i32 poison
define amdgpu_kernel void @big() {
  store i8 0, ptr addrspace(3) @"a;b" ; Another.
  ret void
}
define amdgpu_kernel void @little(i32 %n) {
  %twice = add i32 %n, %n
  store i32 %twice, ptr addrspace(3) @small
  ret void
}`;

const NAME = '"</svg><script>alert(1)</script>|```[[x]] RUN: $(id)"';
const HOSTILE = `@${NAME} = addrspace(3) global i32 poison
define amdgpu_kernel void @"<img src=x>"(i32 %${NAME}) {
  store i32 0, ptr addrspace(3) @${NAME}
  fence syncscope(${NAME}) release
  ret void
}`;

/** The open dialog. Each action returns once its work is done. */
class Share {
  readonly dialog: Locator;

  private constructor(private readonly playground: Playground) {
    this.dialog = playground.page.getByRole("dialog", { name: "Share" });
  }

  static async open(playground: Playground, text: string): Promise<Share> {
    await playground.paste(text);
    await playground.press("Share");
    const share = new Share(playground);
    await share.settled();
    return share;
  }

  async settled(): Promise<void> {
    await this.playground.page.locator('dialog.share[aria-busy="false"]').waitFor();
  }

  button(name: string): Locator {
    return this.dialog.getByRole("button", { name, exact: true });
  }

  async copy(button: string, what: string): Promise<string> {
    await this.button(button).click();
    await this.dialog.getByText(`Copied the ${what}`).waitFor();
    return this.playground.page.evaluate(() => navigator.clipboard.readText());
  }

  async download(button: string): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([this.playground.page.waitForEvent("download"), this.button(button).click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  async check(label: string): Promise<void> {
    await this.dialog.getByLabel(label).check();
    await this.settled();
  }

  async shrinkTo(label: string): Promise<void> {
    await this.dialog.getByLabel("Shrink to").selectOption({ label: `Shrink to ${label}` });
    await this.settled();
  }

  url(): Promise<string> {
    return this.dialog.getByLabel("Link", { exact: true }).inputValue();
  }

  /** The link's IR, read with none of the product's code. */
  async ir(): Promise<string> {
    const text = inflateSync(Buffer.from((await this.url()).split("#v1.")[1] ?? "", "base64url")).toString();
    return text.slice(text.indexOf("\n\n") + 2);
  }
}

pageTest("Share copies a link that opens the same state, and puts it in the address bar", async (playground) => {
  const { page } = playground;
  await playground.chooseStrategy("table");
  await playground.openView("Calls");
  const share = await Share.open(playground, oneKernel(24));
  await page.keyboard.press("Enter");
  await share.dialog.getByText("Copied the link").waitFor();
  const url = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(page.url(), url);
  assert.equal(await share.dialog.locator(".length").textContent(), `${url.length} characters, within Discord's 2,000`);
  await page.keyboard.press("Escape");
  await share.dialog.waitFor({ state: "detached" });
  assert.equal(await page.locator(":focus").textContent(), "Share");

  await page.goto("about:blank");
  await page.goto(url);
  await playground.settled();
  assert.deepEqual(await playground.inputLines(), oneKernel(24).split("\n"));
  assert.ok(await page.getByRole("radio", { name: "table" }).isChecked());
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Calls");
});

pageTest("dropping comments and debug info shortens the link and leaves the text alone", async (playground) => {
  const noise = Array.from({ length: 900 }, (_, line) => ((line ** 3) % 99_991).toString(36)).join(" ");
  const text = `; ${noise}\n@"a;b" = global i8 0\ndefine void @f() {\n  ret void, !dbg !{}\n}`;
  const share = await Share.open(playground, text);
  assert.match((await share.dialog.locator(".length").textContent()) ?? "", /over Discord's 2,000/);
  await share.check("Drop comments");
  assert.equal(await share.ir(), '@"a;b" = global i8 0\ndefine void @f() {\n  ret void, !dbg !{}\n}\n');
  assert.match((await share.dialog.locator(".length").textContent()) ?? "", /within/);
  await share.check("Drop debug info");
  assert.equal(await share.ir(), '@"a;b" = global i8 0\n\ndefine void @f() {\n  ret void\n}\n');
  assert.equal(playground.page.url(), await share.url());
  await share.button("Close").click();
  await share.dialog.waitFor({ state: "detached" });
  assert.deepEqual((await playground.inputLines()).slice(1), text.split("\n").slice(1));
});

pageTest("a link shrinks to a kernel or a finding, and the result opens only when asked", async (playground) => {
  const share = await Share.open(playground, TWO_KERNELS);
  await share.shrinkTo("kernel @little");
  assert.match(await share.ir(), /store i32 0, ptr addrspace\(3\) @small/);
  assert.doesNotMatch(await share.ir(), /@big|a;b|%twice/);
  await share.shrinkTo("finding: local memory (70000) exceeds limit (32768) in function 'big'");
  const shrunk = await share.ir();
  assert.doesNotMatch(shrunk, /@little|@small/);
  assert.deepEqual(await playground.inputLines(), TWO_KERNELS.split("\n"));

  await share.button("Open the result").click();
  await playground.editor.getByText("@little").waitFor({ state: "detached" });
  await playground.settled();
  assert.deepEqual(await playground.inputLines(), shrunk.split("\n"));
  assert.match((await playground.diagnostics.textContent()) ?? "", /local memory \(70000\) exceeds limit/);
  await playground.page.goBack();
  await playground.editor.getByText("@little").waitFor();
});

pageTest("a slow cut shows progress, and Cancel brings back the whole link", async (playground) => {
  const share = await Share.open(playground, TWO_KERNELS);
  const whole = await share.url();
  // The next job never reaches the dialog's worker, so it lasts until it is cancelled.
  await playground.page.evaluate(() => {
    const send = Object.getOwnPropertyDescriptors(Worker.prototype).postMessage;
    Worker.prototype.postMessage = () => Object.defineProperty(Worker.prototype, "postMessage", send);
  });
  await share.dialog.getByLabel("Shrink to").selectOption({ label: "Shrink to kernel @little" });
  await share.dialog.getByRole("progressbar", { name: "Running" }).waitFor();
  await share.button("Cancel").click();
  await share.settled();
  assert.equal(await share.url(), whole);
  assert.equal(await share.dialog.getByLabel("Shrink to").locator("option:checked").textContent(), "Keep the whole module");
});

pageTest("a broken input can be shared, and what needs a module says why it cannot", async (playground) => {
  const share = await Share.open(playground, "define oops");
  assert.equal(await share.ir(), "define oops");
  await share.button("lit test").click();
  await share.dialog.getByRole("alert").getByText("expected type").waitFor();
  await share.check("Drop debug info");
  assert.equal(await share.url(), "");
  await share.dialog.getByLabel("Drop debug info").uncheck();
  await share.settled();
  assert.equal(await share.ir(), "define oops");
});

pageTest("the run is copied as Markdown, a command, a lit test and an embed, with names as text", async (playground) => {
  await playground.chooseProcessor("gfx942");
  const share = await Share.open(playground, HOSTILE);
  const url = await share.url();
  const flags = "-S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-lower-module-lds";
  assert.equal(await share.copy("opt command", "command"), `opt ${flags} < input.ll`);

  const markdown = await share.copy("Markdown", "Markdown");
  assert.ok(markdown.startsWith(`[Open in Wavepass](${url})\n`));
  assert.ok(markdown.includes(`| 0 | 4 | \`\`\`\` @${NAME.replace("|", "\\|")} \`\`\`\` | direct |`), markdown);
  assert.ok(markdown.includes("\n````diff\n") && markdown.includes(`\n-@${NAME} = `));

  const test = await share.copy("lit test", "lit test");
  assert.deepEqual(test.match(/RUN:.*/g), [`RUN: opt ${flags} < %s | FileCheck %s`]);
  assert.match(test, /^; CHECK-LABEL: define amdgpu_kernel void @"<img src=x>".*\{\{\\\[\\\[\}\}x\]\] RUN\{\{:\}\}/m);
  assert.equal(await share.dialog.getByLabel("Copied text").inputValue(), test);

  const frame = await share.copy("Embed", "HTML");
  assert.equal(/^<iframe src="([^"]*)"[^<>]*><\/iframe>$/.exec(frame)?.[1], url.replace("#", "?embed#"));
  assert.equal(await share.dialog.locator("img, script").count(), 0);
});

pageTest("a pass that only Wavepass has is named beside the command", async (playground) => {
  await playground.setPipeline("dce,wavepass-fold-constants");
  const share = await Share.open(playground, oneKernel(4));
  assert.match(await share.copy("opt command", "command"), / -passes=dce </);
  assert.match((await share.dialog.getByRole("alert").textContent()) ?? "", /leaves out wavepass-fold-constants/);
});

pageTest("the input and the output download as files", async (playground) => {
  const share = await Share.open(playground, HOSTILE);
  assert.deepEqual(await share.download("Input IR"), { name: "input.ll", text: HOSTILE });
  const output = await share.download("Output IR");
  await share.button("Close").click();
  assert.deepEqual(output, { name: "output.ll", text: await playground.output() });
});

pageTest("each diagram downloads as an SVG of plain shapes, with names as text", async (playground) => {
  const share = await Share.open(playground, HOSTILE);
  const menu = share.dialog.getByLabel("Diagram");
  const files: string[] = [];
  for (const label of await menu.locator("option").allTextContents()) {
    await menu.selectOption({ label });
    const { name, text } = await share.download("SVG");
    files.push(name);
    const { tags, words } = await playground.page.evaluate((source) => {
      const { documentElement } = new DOMParser().parseFromString(source, "image/svg+xml");
      return { tags: [...documentElement.querySelectorAll("*")].map((each) => each.tagName), words: documentElement.textContent };
    }, text);
    assert.deepEqual(tags.filter((tag) => !["title", "g", "rect", "text", "polyline", "path"].includes(tag)), []);
    assert.ok(words.includes(label) && /<.*>/.test(words), words);
    assert.doesNotMatch(text, /class=|style|var\(/);
  }
  const kernel = "img-src-x";
  const expected = [`frame-of-${kernel}`, `struct-llvm-amdgcn-kernel-${kernel}-lds`, `kernarg-segment-of-${kernel}`];
  assert.deepEqual(files, [...expected, "call-graph", "sync-scopes"].map((name) => `${name}.svg`));
});
