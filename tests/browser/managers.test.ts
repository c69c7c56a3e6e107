import assert from "node:assert/strict";
import { pageTest, projectFile } from "./harness.ts";

const OPTNONE = "optnone: the managers differ";

pageTest("flipping the switch changes the IR of an optnone kernel", async (playground) => {
  await playground.chooseExample(OPTNONE);
  const underNew = await playground.output();
  assert.equal(underNew, projectFile("tests/browser/expected/optnone.ll"));
  await playground.chooseManager("Legacy");
  const underLegacy = await playground.output();
  assert.notEqual(underLegacy, underNew);
  assert.equal(underLegacy, underNew.replace("store i16 %size", "store i16 64"));
});

pageTest("the comparison says whether the IR differs, where and why", async (playground) => {
  await playground.chooseExample(OPTNONE);
  const verdict = playground.view.getByLabel("Verdict");
  assert.match(await verdict.innerText(), /different IR[^]*skips amdgpu-lower-kernel-attributes on @debug[^]*module pass/);
  assert.deepEqual(await playground.view.locator(".own").allTextContents(), [
    "  store i16 64, ptr %out, align 2",
    "  store i16 %size, ptr %out, align 2",
  ]);
  assert.match(await playground.view.getByLabel("Legacy manager").innerText(), /targetpassconfig/);

  await playground.chooseFunction("@release");
  assert.match(await playground.view.innerText(), /filters hide every difference/);
  await playground.paste(projectFile("static/examples/optnone.ll").replace("noinline optnone", ""));
  assert.equal(await verdict.innerText(), "Both managers give the same IR.");
});

pageTest("each manager has its own tree and timeline", async (playground) => {
  await playground.chooseExample(OPTNONE);
  await playground.setPipeline("amdgpu-lower-module-lds,function(require<domtree>,wavepass-fold-constants)");
  await playground.openView("Manager");
  const timeline = async () => (await playground.table("Timeline")).map((row) => row.join(" | ")).join("\n");
  const tree = playground.view.getByRole("list", { name: "Manager tree" });

  assert.match(await tree.innerText(), /ModuleToFunctionPassAdaptor/);
  const underNew = await timeline();
  assert.match(underNew, /amdgpu-lower-module-lds It was handed the target machine/);
  assert.match(underNew, /computed \| DominatorTreeAnalysis \| @release[^]*reused \| DominatorTreeAnalysis \| @release/);
  assert.match(underNew, /skipped .* the manager did not call the pass\. \| @debug/);

  await playground.chooseManager("Legacy");
  assert.match(await tree.innerText(), /Target Pass Configuration[^]*FunctionPass Manager[^]*Dominator Tree/);
  const underLegacy = await timeline();
  assert.match(underLegacy, /doInitialization[^]*from TargetPassConfig[^]*freed \| Dominator Tree Construction/);
  assert.match(underLegacy, /skipped .* returned at once\. \| @debug/);

  await playground.chooseManager("New");
  await playground.setPipeline("function(require<domtree>,invalidate<domtree>)");
  assert.match(await timeline(), /invalidated \| DominatorTreeAnalysis/);
});
