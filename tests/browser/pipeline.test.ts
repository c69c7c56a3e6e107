import assert from "node:assert/strict";
import { pageTest } from "./harness.ts";

pageTest("completion offers what fits, by keyboard and by mouse", async (playground) => {
  const { page, pipeline } = playground;
  const offered = page.getByRole("listbox", { name: "Completions" });
  await pipeline.fill("func");
  await pipeline.press("Enter");
  assert.equal(await pipeline.inputValue(), "function()");
  assert.ok((await offered.locator("code").allTextContents()).includes("dce"));
  assert.doesNotMatch(await offered.innerText(), /amdgpu-lower-module-lds/);

  await playground.type("require<");
  await pipeline.press("ArrowDown");
  await pipeline.press("Enter");
  await playground.type(",kernel-attr");
  await offered.getByRole("option").click();
  await playground.settled();
  assert.equal(await pipeline.inputValue(), "function(require<loops>,amdgpu-lower-kernel-attributes)");
  assert.ok(await offered.isHidden());
  assert.equal(await playground.diagnostics.innerText(), "No problems found.");
});

pageTest("a fault is underlined in the field, with its reason beside it", async (playground) => {
  const bar = playground.page.getByLabel("What runs");
  await playground.setPipeline("dce,dcee,dce");
  assert.equal(await bar.locator("mark").textContent(), "dcee");
  assert.match(await bar.locator("#pipeline-error").innerText(), /unknown pass name 'dcee': did you mean 'dce'/);
  await playground.setPipeline("cgscc(amdgpu-lower-module-lds)");
  assert.match(await playground.diagnostics.innerText(), /is a module pass/);
  await playground.setPipeline("dce");
  assert.equal(await playground.pipeline.getAttribute("aria-invalid"), "false");
  assert.equal(await bar.locator("mark").count(), 0);
});

pageTest("a preset runs what we have, greys out the rest, and survives the switch", async (playground) => {
  const preset = playground.page.getByLabel("Preset");
  await preset.selectOption({ label: "Back end at -O0" });
  await playground.settled();
  assert.match(await playground.pipeline.inputValue(), /amdgpu-lower-module-lds,function\(atomic-expand/);
  const around = /amdgpu-sw-lower-lds\namdgpu-lower-module-lds\natomic-expand\n[^]*structurizecfg/;
  assert.match(await playground.steps.innerText(), around);
  const greyed = await playground.steps.getByRole("option", { disabled: true }).allTextContents();
  assert.ok(greyed.includes("structurizecfg") && !greyed.includes("atomic-expand"));

  await playground.chooseManager("Legacy");
  assert.match(await playground.pipeline.inputValue(), /amdgpu-lower-module-lds,atomic-expand/);
  assert.equal(await preset.locator("option:checked").textContent(), "Back end at -O0");
  await preset.selectOption({ label: "Optimiser's AMDGPU stage" });
  await playground.settled();
  const newOnly = playground.steps.getByRole("option", { name: "amdgpu-promote-alloca-to-vector", disabled: true });
  assert.match((await newOnly.getAttribute("title")) ?? "", /only the new manager/);
  await playground.setPipeline("dce");
  assert.equal(await playground.steps.getByRole("option", { disabled: true }).count(), 0);
});
