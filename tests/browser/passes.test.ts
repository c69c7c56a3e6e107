import assert from "node:assert/strict";
import { pageTest, type Playground } from "./harness.ts";
import { manyKernels } from "./modules.ts";

const LOADS = "Why did this load not fold?";

function listed({ steps }: Playground): Promise<(string | null)[]> {
  return steps.getByRole("option").evaluateAll((options) => options.map((option) => option.ariaLabel));
}

async function step(playground: Playground, key: string): Promise<void> {
  await playground.steps.press(key);
  await playground.settled();
}

pageTest("the list marks what changed, and narrows by search, by change and by function", async (playground) => {
  const { page } = playground;
  await playground.chooseExample(LOADS);
  assert.deepEqual(await listed(playground), [
    "Whole run",
    "amdgpu-lower-kernel-attributes on @tiled: changed",
    "amdgpu-lower-kernel-attributes on @any_size: unchanged",
    "dce on @tiled: changed",
    "dce on @any_size: unchanged",
  ]);
  await page.getByLabel("Search passes").fill("DCE");
  assert.deepEqual(await listed(playground), ["Whole run", "dce on @tiled: changed", "dce on @any_size: unchanged"]);
  await page.getByLabel("Changed only").check();
  assert.deepEqual(await listed(playground), ["Whole run", "dce on @tiled: changed"]);
  await page.getByLabel("Changed only").uncheck();
  await playground.chooseFunction("@any_size");
  assert.deepEqual(await listed(playground), ["Whole run", "dce on @any_size: unchanged"]);
});

pageTest("the keyboard steps through the list, and each step has its own diff", async (playground) => {
  await playground.chooseExample(LOADS);
  await playground.openView("LDS");
  const removed = () => playground.view.locator(".cm-deletedLine").allTextContents();
  await step(playground, "ArrowDown");
  assert.deepEqual(await removed(), ["  %area = mul i16 %x, %y"]);
  await step(playground, "ArrowDown");
  assert.match(await playground.view.innerText(), /on @any_size: changed nothing/);
  await step(playground, "j");
  assert.match((await removed()).join("\n"), /^ {2}%at\.x = .*\n {2}%x = load .*$/);
  await step(playground, "Home");
  assert.equal((await removed()).length, 3);
});

pageTest("a pass with many steps shows them a page at a time, and an edit may drop the selection", async (playground) => {
  await playground.paste(manyKernels(100));
  await playground.setPipeline("dce");
  assert.match(await playground.steps.innerText(), /@k11\n88 more/);
  await step(playground, "End");
  assert.match(await playground.steps.innerText(), /96 earlier[^]*@k99/);
  await playground.paste(manyKernels(2));
  assert.match(await playground.view.innerText(), /^Whole run: changed nothing/);
});

pageTest("the steps before a pass that fails keep their diffs", async (playground) => {
  await playground.setPipeline("no-op-module,amdgpu-lower-module-lds");
  await playground.chooseStrategy("kernel");
  assert.equal((await listed(playground)).at(-1), "amdgpu-lower-module-lds on the module: failed");
  await step(playground, "ArrowDown");
  assert.match(await playground.view.innerText(), /no-op-module on the module: changed nothing/);
});

pageTest("the filters hide other functions, debug info and metadata, but never in the output", async (playground) => {
  await playground.paste(`define i32 @f(ptr %p) !dbg !3 {
  %dead = add i32 1, 2
  %v = load i32, ptr %p, !range !{i32 0, i32 9}, !dbg !DILocation(line: 7, scope: !3)
  ret i32 %v
}
define void @other() { ret void }
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
`);
  await playground.setPipeline("dce");
  await playground.openView("Diff");
  const shown = async () => {
    await playground.settled();
    const text = (await playground.view.locator(".cm-line").allTextContents()).join("\n");
    return ["@other", "!dbg", "!range"].filter((part) => text.includes(part));
  };
  await playground.view.getByLabel("Debug info").uncheck();
  assert.deepEqual(await shown(), ["@other", "!range"]);
  await playground.view.getByLabel("Metadata").uncheck();
  assert.deepEqual(await shown(), ["@other"]);
  await playground.view.getByLabel("Debug info").check();
  await playground.chooseFunction("@f");
  assert.deepEqual(await shown(), ["!dbg"]);
  assert.match(await playground.output(), /!range[^]*@other/);
});

pageTest("each load has its decision, which jumps to its line", async (playground) => {
  await playground.chooseExample(LOADS);
  const rows = async () => (await playground.table("Decisions")).slice(1).map((row) => row.join(" | "));
  assert.deepEqual(await rows(), [
    "hidden_group_size_x in @tiled | Folded to 16 !reqd_work_group_size fixes it at 16. | 13",
    "hidden_group_size_y in @tiled | Not folded It is volatile or atomic. | 15",
    'hidden_remainder_x in @tiled | Not folded The function lacks "uniform-work-group-size"="true", so a work-group may be partial. | 17',
    "hidden_group_size_x in @any_size | Not folded The function has no !reqd_work_group_size with three sizes. | 27",
  ]);
  await playground.steps.getByRole("option", { name: "attributes on @any_size" }).click();
  assert.equal((await rows()).length, 1);
  await playground.press("Go to line 27");
  await playground.page.keyboard.type("^");
  assert.match((await playground.inputLines())[26] ?? "", /\^.*load i16/);
});

pageTest("the back end's passes list their decisions too", async (playground) => {
  await playground.openView("Decisions");
  await playground.page.getByLabel("Preset").selectOption({ label: "Back end at -O2" });
  await playground.paste(`@count = addrspace(3) global i32 poison
define amdgpu_kernel void @k(i32 %i) {
  %array = alloca [4 x i32], addrspace(5)
  %at = getelementptr [4 x i32], ptr addrspace(5) %array, i32 0, i32 %i
  %old = atomicrmw nand ptr addrspace(3) @count, i32 1 monotonic
  store i32 %old, ptr addrspace(5) %at
  ret void
}`);
  const text = await playground.view.innerText();
  assert.match(text, /@count\s+Put in its kernels' structs[^]*atomicrmw nand[^]*swap loop[^]*%array[^]*Became a <4 x i32>/);
});

pageTest("of very many functions, the menu lists those that match the search", async (playground) => {
  await playground.paste(manyKernels(250));
  const options = playground.page.getByLabel("Function", { exact: true }).locator("option:enabled");
  assert.equal(await options.count(), 201);
  await playground.page.getByLabel("Search passes").fill("k249");
  await playground.settled();
  assert.deepEqual(await options.allTextContents(), ["All functions", "@k249"]);
});
