// Opens the built site in an ordinary Firefox, over WebDriver BiDi. Playwright would need its own build, or a release
// newer than the ESR.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, type Page } from "puppeteer-core";
import { serveSite } from "../../scripts/static-server.ts";
import { isAtRest } from "./at-rest.ts";

/** All that Firefox would say to the network of its own accord. */
const SWITCHED_OFF = [
  "app.normandy.enabled",
  "app.shield.optoutstudies.enabled",
  "app.update.auto",
  "browser.discovery.enabled",
  "browser.region.update.enabled",
  "browser.topsites.contile.enabled",
  "browser.urlbar.quicksuggest.enabled",
  "datareporting.healthreport.uploadEnabled",
  "datareporting.policy.dataSubmissionEnabled",
  "datareporting.usage.uploadEnabled",
  "dom.push.connection.enabled",
  "extensions.blocklist.enabled",
  "extensions.systemAddon.update.enabled",
  "extensions.update.enabled",
  "media.gmp-manager.updateEnabled",
  "network.captive-portal-service.enabled",
  "network.connectivity-service.enabled",
  "network.prefetch-next",
  "toolkit.telemetry.enabled",
  "toolkit.telemetry.unified",
];

const browser = await launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  defaultViewport: { width: 1440, height: 900 },
  // Without this, a release ignores `services.settings.server`.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  extraPrefsFirefox: {
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, false])),
    "browser.region.network.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    // The site is served at a numeric address, so nothing needs a name or a proxy.
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
  },
});
const site = await serveSite(0, "/some/sub-path/");
after(async () => {
  await browser.close();
  site.server.close();
});

/** The page as a user works it. Each action returns once the answer to it is on screen. */
export class Tab {
  constructor(readonly page: Page) {}

  async settled(): Promise<void> {
    do await this.page.waitForSelector('main[aria-busy="false"]');
    while (!(await this.page.evaluate(isAtRest)));
  }

  /** Loads the page afresh, even if only the fragment differs. */
  async visit(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(site.url + fragment);
    await this.settled();
  }

  async press(selector: string): Promise<void> {
    await this.page.click(selector);
    await this.settled();
  }

  async openView(name: string): Promise<void> {
    await this.press(`::-p-xpath(//*[@role="tab"][.="${name}"])`);
  }

  /** Types at the end of the input. */
  async append(text: string): Promise<void> {
    await this.page.click(".input .code");
    await this.page.keyboard.down(process.platform === "darwin" ? "Meta" : "Control");
    await this.page.keyboard.press("End");
    await this.page.keyboard.up(process.platform === "darwin" ? "Meta" : "Control");
    await this.page.keyboard.type(text);
    await this.settled();
  }

  /** Of every match. `>>>` in a selector enters the code views. */
  async text(selector: string): Promise<string> {
    return (await this.page.$$eval(selector, (all) => all.map((element) => element.textContent))).join("\n");
  }
}

/** A test that starts from a first visit, and checks that the page logs no error and fetches nothing from outside. */
export function firefoxTest(name: string, body: (tab: Tab) => Promise<void>, fragment = ""): void {
  test(`Firefox: ${name}`, async (t) => {
    const context = await browser.createBrowserContext();
    t.after(() => context.close());
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site.url) || faults.push(`fetched ${request.url()}`));

    const tab = new Tab(page);
    await tab.visit(fragment);
    await body(tab);
    assert.deepEqual(faults, []);
  });
}
