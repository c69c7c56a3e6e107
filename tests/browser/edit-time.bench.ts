// Prints the time from a key press to the painted answer, for each view, on a module of about 500 lines.
// After `./dev build`: CHROMIUM=$(command -v chromium) npx tsx tests/browser/edit-time.bench.ts

import { pageTest, projectFile } from "./harness.ts";

const COPIES = 9;
const EDITS = 41;

const example = projectFile("static/examples/three-strategies.ll").replace(/^target .*/m, "");
const copies = Array.from({ length: COPIES }, (_, copy) => example.replaceAll(/@\w+/g, `$&${copy}`));

pageTest("time from edit to view", async (playground) => {
  const { page } = playground;
  await playground.paste(copies.join(""));
  // Each edit overwrites a digit of the first array's length, which moves fields in every view.
  await playground.openView("LDS");
  await playground.press("Go to line 8");
  for (let column = 0; column < "@counts0 = addrspace(3) global [1".length; column++) {
    await page.keyboard.press("ArrowRight");
  }

  for (const view of await page.getByRole("tab").allTextContents()) {
    await playground.openView(view);
    await playground.editor.focus();
    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      await page.keyboard.press("Shift+ArrowRight");
      const timer = await page.evaluateHandle(() => ({
        elapsed: new Promise<number>((resolve) => {
          let pressed = 0;
          addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
          new MutationObserver((_, observer) => {
            if (!document.querySelector('main[aria-busy="false"]')) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => { resolve(performance.now() - pressed); }));
          }).observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
        }),
      }));
      await page.keyboard.press(String(edit % 7 + 1));
      times.push(await timer.evaluate(({ elapsed }) => elapsed));
      await page.keyboard.press("ArrowLeft");
    }
    times.sort((a, b) => a - b);
    const at = (fraction: number) => times[Math.floor(fraction * EDITS)]?.toFixed(0) ?? "";
    console.log(`${view}: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms`);
  }
  console.log(`${copies.join("").split("\n").length} lines. ${await playground.diagnostics.innerText()}`);
});
