import assert from "node:assert/strict";
import { pageTest, type Playground } from "./harness.ts";

const EXAMPLE = "An atomic becomes a loop";

async function outcomes(playground: Playground): Promise<(string | undefined)[]> {
  return (await playground.table("Atomics")).slice(1).map((row) => row[2]);
}

async function show(playground: Playground, cpu: string, body: string, attributes = ""): Promise<void> {
  await playground.chooseExample(EXAMPLE);
  await playground.paste(`define void @f(ptr %flat, ptr addrspace(1) %p) "target-cpu"="${cpu}" ${attributes} {
  ${body}
  ret void
}`);
}

pageTest("each atomic has its outcome and its reason, and the first loop is selected", async (playground) => {
  await playground.chooseExample(EXAMPLE);
  assert.deepEqual(await outcomes(playground), ["native", "fence", "loop", "branch", "loop"]);
  const rows = await playground.table("Atomics");
  assert.equal(rows[3]?.[0], "22");
  assert.match(rows[3][3] ?? "", /can fail in fine-grained memory/);
  assert.match(await playground.view.getByLabel("Why").innerText(), /Assumes: The memory is coarse-grained/);
});

pageTest("the grid shows native or loop for each processor and scope", async (playground) => {
  await playground.chooseExample(EXAMPLE);
  const grid = await playground.table("Processors and scopes");
  const row = (name: string) => grid.find((cells) => cells[0] === name)?.slice(1, 4);
  assert.deepEqual(row("Processor"), ["system", "agent", "cluster"]);
  assert.deepEqual(row("gfx90a"), ["loop", "loop", "loop"]);
  assert.deepEqual(row("gfx942"), ["loop", "native", "native"]);
  assert.deepEqual(row("gfx1250"), ["native", "native", "native"]);
  assert.equal(await playground.view.locator("tr.own td:first-of-type[aria-current]").count(), 1);
});

pageTest("Apply makes the atomic native in the pass's output, and Undo takes it back", async (playground) => {
  await playground.chooseExample(EXAMPLE);
  const before = await playground.inputLines();
  await playground.press("Apply together: Add !amdgpu.no.fine.grained.memory, Add !amdgpu.ignore.denormal.mode");
  assert.deepEqual(await outcomes(playground), ["native", "fence", "native", "branch", "loop"]);
  assert.match(await playground.view.getByLabel("Why").innerText(), /Kept as one instruction/);
  assert.match(await playground.output(), /%total = atomicrmw fadd/);
  await playground.editor.press("ControlOrMeta+z");
  assert.deepEqual(await playground.inputLines(), before);
});

pageTest("an edit in several places lands right after wide characters", async (playground) => {
  await show(playground, "gfx90a", "; é😀\n  %r = atomicrmw fadd ptr %flat, <2 x half> zeroinitializer monotonic ; sum");
  await playground.press("Apply together: Add !amdgpu.no.fine.grained.memory, Cast the pointer to global memory");
  assert.deepEqual((await playground.inputLines()).slice(2, 4), [
    "  %global.ptr1 = addrspacecast ptr %flat to ptr addrspace(1)",
    "  %r = atomicrmw fadd ptr addrspace(1) %global.ptr1, <2 x half> zeroinitializer monotonic, " +
      "!amdgpu.no.fine.grained.memory !{} ; sum",
  ]);
  assert.deepEqual(await outcomes(playground), ["native"]);
});

pageTest("an edit cannot be applied to text that has an error", async (playground) => {
  await playground.chooseExample(EXAMPLE);
  await playground.editor.press("ControlOrMeta+Home");
  await playground.type("oops");
  assert.ok(await playground.view.getByRole("button", { name: "Apply" }).isDisabled());
});

pageTest("selecting an atomic shows its waits and invalidates, and what its scope includes", async (playground) => {
  await playground.chooseExample(EXAMPLE);
  await playground.press("atomicrmw max i32");
  assert.deepEqual(await playground.view.getByLabel("In hardware").locator("li code").allTextContents(), [
    "s_waitcnt vmcnt(0) lgkmcnt(0)",
    "global cmpxchg ",
    "s_waitcnt vmcnt(0)",
    "buffer_wbinvl1_vol",
  ]);
  const included = await playground.view.locator(".scope.included text:not(.id)").allTextContents();
  assert.equal(included.length, 10);
  assert.ok(included.includes("agent-one-as") && !included.includes("one-as"));
});

pageTest("a foreign scope is llc's error, and is gone from the next run", async (playground) => {
  await show(playground, "gfx90a", 'fence syncscope("<b>device") release');
  assert.match(await playground.diagnostics.innerText(), /Unsupported atomic synchronization scope[^]*"workgroup"/);
  assert.match(await playground.view.locator(".unknown").innerText(), /^<b>device \(ID 2\)/);
  await show(playground, "gfx90a", 'fence syncscope("wavefront") release');
  assert.deepEqual(await playground.view.locator(".scope.own text").allTextContents(), ["wavefront", "2"]);
  assert.equal(await playground.view.locator(".unknown").count(), 0);
});

pageTest("the old unsafe attribute is flagged", async (playground) => {
  const add = '%r = atomicrmw fadd ptr addrspace(1) %p, float 1.0 syncscope("agent") monotonic';
  await show(playground, "gfx1100", add, '"amdgpu-unsafe-fp-atomics"="true"');
  assert.match(await playground.diagnostics.innerText(), /"amdgpu-unsafe-fp-atomics" does not make this atomic native/);
});

pageTest("a module with no atomics says so", async (playground) => {
  await playground.openView("Atomics");
  assert.match(await playground.view.innerText(), /has no amdgcn atomics or fences/);
});
