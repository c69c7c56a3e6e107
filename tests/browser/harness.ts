// Opens the built site in Chromium, under a sub-path. Every test also checks that the page logs no error, breaks
// no rule of its content security policy, and fetches nothing from outside the site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { serveSite } from "../../scripts/static-server.ts";
import { isAtRest } from "./at-rest.ts";

export const site = await serveSite(0, "/some/sub-path/");
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  site.server.close();
});

/** Reads a file, given its path from the project's root. */
export function projectFile(path: string): string {
  return readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
}

/** The page as a user works it. Each action returns once the answer to it is on screen. */
export class Playground {
  readonly editor: Locator;
  readonly view: Locator;
  readonly diagnostics: Locator;
  readonly pipeline: Locator;
  readonly steps: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Input IR" });
    this.view = page.getByRole("tabpanel");
    this.diagnostics = page.getByLabel("Diagnostics");
    this.pipeline = page.getByRole("combobox", { name: "Pipeline" });
    this.steps = page.getByRole("listbox", { name: "Steps" });
  }

  async settled(): Promise<void> {
    do await this.page.locator('main[aria-busy="false"]').waitFor();
    while (!(await this.page.evaluate(isAtRest)));
  }

  /** Pastes over the whole input. */
  async paste(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await this.settled();
  }

  /** Types at the cursor, key by key. */
  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
    await this.settled();
  }

  async press(button: string): Promise<void> {
    await this.page.getByRole("button", { name: button, exact: true }).click();
    await this.settled();
  }

  async chooseExample(label: string): Promise<void> {
    await this.page.getByLabel("Example").selectOption({ label });
    await this.settled();
  }

  async chooseStrategy(name: string): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
    await this.settled();
  }

  async chooseProcessor(name: string): Promise<void> {
    await this.page.getByLabel("Processor").selectOption(name);
    await this.settled();
  }

  async chooseManager(name: "Legacy" | "New"): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
    await this.settled();
  }

  async chooseFunction(label: string): Promise<void> {
    await this.page.getByLabel("Function", { exact: true }).selectOption({ label });
    await this.settled();
  }

  async setPipeline(text: string): Promise<void> {
    await this.pipeline.fill(text);
    await this.pipeline.press("Escape");
    await this.settled();
  }

  async openView(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  /** Opens each view in turn. */
  async *views(): AsyncGenerator<string> {
    for (const name of await this.page.getByRole("tab").allTextContents()) {
      await this.openView(name);
      yield name;
    }
  }

  /** All that the open view says, with the lines that its code view has drawn. */
  async viewText(): Promise<string> {
    return [await this.view.textContent(), ...(await this.view.locator(".cm-content").allTextContents())].join("\n");
  }

  /** The lines that the editor has drawn, which is all of a short text. */
  inputLines(): Promise<string[]> {
    return this.editor.locator(".cm-line").allTextContents();
  }

  /** The whole output, by way of the Copy button. */
  async output(): Promise<string> {
    await this.openView("Output");
    await this.press("Copy");
    await this.view.getByText("Copied", { exact: true }).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The text of each cell of a table, headings first. */
  table(name: string, within = this.view): Promise<string[][]> {
    return within
      .getByRole("table", { name })
      .evaluate((table: HTMLTableElement) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent)));
  }
}

/** A test that starts with this view open. */
export function viewTest(view: string, name: string, body: (playground: Playground) => Promise<void>): void {
  pageTest(name, async (playground) => {
    await playground.openView(view);
    await body(playground);
  });
}

/** A test that starts from a first visit, with the opening example already run. */
export function pageTest(
  name: string,
  body: (playground: Playground) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      serviceWorkers: "block",
      ...options,
    });
    t.after(() => context.close());
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(site.url) || faults.push(`fetched ${request.url()}`));

    const playground = new Playground(page);
    await page.goto(site.url);
    await playground.settled();
    await body(playground);
    assert.deepEqual(faults, []);
  });
}
