// Writes the README's picture, docs/screenshot.png, from the built site.
// After `./dev build`: CHROMIUM=$(command -v chromium) npx tsx scripts/screenshot.ts

import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serveSite } from "./static-server.ts";

const site = await serveSite(0);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme: "light" });
  const answer = page.locator('main[aria-busy="false"]');
  await page.goto(site.url);
  await answer.waitFor();
  await page.getByLabel("Processor").selectOption("gfx942");
  await page.getByLabel("Preset").selectOption("Back end at -O2");
  await answer.waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("../docs/screenshot.png", import.meta.url)) });
} finally {
  await browser.close();
  site.server.close();
}
