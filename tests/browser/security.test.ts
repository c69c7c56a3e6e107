// Links come from strangers, so nothing in a module may act on the page.

import assert from "node:assert/strict";
import { pageTest, site } from "./harness.ts";
import { everyKindOfName } from "./modules.ts";

/** The roles whose names each view must show. */
const SHOWN: Record<string, string[]> = {
  Frames: ["first", "shared", "helper", "array", "dynamic"],
  Strategies: ["first"],
  LDS: ["shared", "first"],
  "Kernel IDs": ["first", "looked_up"],
  Calls: ["shared"],
  Args: ["first", "argument", "pair"],
  Atomics: ["first", "scope"],
  Diff: ["shared"],
  Decisions: ["shared"],
  Manager: ["first"],
  Output: ["pair"],
};

for (const markup of ["<script>alert(1)</script>", "'><img src=x onerror=alert(1)>", "</title></svg><iframe>&amp;"]) {
  pageTest(`names that hold ${markup} stay text in every view`, async (playground) => {
    const { page } = playground;
    const foreign = page.locator("body").locator("script, iframe, img[src=x], [onerror]");
    await playground.setPipeline("amdgpu-lower-module-lds,function(dce)");
    await playground.paste(everyKindOfName((role) => markup + role));
    await playground.view.getByRole("button", { name: `${markup}shared` }).first().click();
    for await (const view of playground.views()) {
      const text = await playground.viewText();
      for (const role of SHOWN[view] ?? []) assert.ok(text.includes(markup + role), `${view} shows the ${role}`);
      assert.equal(await foreign.count(), 0, view);
    }
    assert.ok((await playground.steps.innerText()).includes(`${markup}first`));
    assert.ok((await playground.diagnostics.innerText()).includes(`${markup}scope`));

    await playground.editor.locator(".cm-lintRange-error").first().hover();
    assert.ok((await page.locator(".cm-tooltip-lint").innerText()).includes(`${markup}scope`));
    assert.equal(await foreign.count(), 0);
  });
}

pageTest("the policy allows the site's own files and nothing else", async ({ page }) => {
  const served = await (await page.request.get(site.url)).text();
  const [tag, policy] = /<meta http-equiv="Content-Security-Policy" content="([^"]*)"/.exec(served) ?? [];
  assert.ok(tag && policy);
  assert.doesNotMatch(served.slice(0, served.indexOf(tag)), /<script|<link/, "it comes before all that it governs");
  const directives = policy.split("; ");
  for (const closed of ["default-src", "base-uri", "form-action"]) assert.ok(directives.includes(`${closed} 'none'`), closed);
  const sources = new Set(directives.flatMap((directive) => directive.split(" ").slice(1)));
  assert.deepEqual([...sources].sort(), ["'none'", "'self'", "'wasm-unsafe-eval'"]);
});

pageTest("the browser enforces it on inline script and style", async ({ page }) => {
  // A second tab, as the harness counts each refusal in the first as a fault.
  const tab = await page.context().newPage();
  await tab.goto(site.url);
  const effects = await tab.evaluate(() => {
    const { head, documentElement: root } = document;
    head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    head.append(Object.assign(document.createElement("style"), { textContent: "html { order: 7 }" }));
    root.setAttribute("onclick", "document.title = 'ran'");
    root.click();
    return [document.title === "ran", getComputedStyle(root).order === "7"];
  });
  assert.deepEqual(effects, [false, false]);
});

pageTest("a whole visit asks only for the site's own files, and sends nothing", async (playground) => {
  const { page } = playground;
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url().replace(site.url, "")}`));
  await page.reload();
  await playground.settled();
  await playground.paste(everyKindOfName((role) => role));
  for await (const view of playground.views()) assert.ok(await playground.viewText(), view);
  assert.ok(requests.some((request) => /\.(wasm|xz)$/.test(request)));
  assert.deepEqual(requests.filter((request) => !/^GET [\w./-]*$/.test(request)), []);
});
