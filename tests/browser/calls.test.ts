import assert from "node:assert/strict";
import { type Playground, viewTest } from "./harness.ts";
import { manyKernels } from "./modules.ts";

async function labels({ view }: Playground, selector: string): Promise<(string | null)[]> {
  return (await view.locator(selector).evaluateAll((all) => all.map((one) => one.getAttribute("aria-label")))).sort();
}

viewTest("Calls", "nodes lie apart, and a selected variable's paths light up", async (playground) => {
  const graph = playground.view.getByRole("group", { name: "Call graph" });
  const boxes = await graph.locator("rect").evaluateAll((all) =>
    all.map((one) => one.getBoundingClientRect()).map(({ left, right, top, bottom }) => ({ left, right, top, bottom })),
  );
  assert.equal(boxes.length, 11);
  for (const a of boxes) {
    assert.equal(boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).length, 1);
  }

  await graph.getByRole("button", { name: "@weights" }).press("Enter");
  await playground.settled();
  assert.deepEqual(await labels(playground, ".edge.lit"), [
    "@blur calls @weigh",
    "@sharpen calls @weigh",
    "@weigh names @weights",
  ]);

  await graph.getByRole("button", { name: "@fill_tile" }).click();
  await playground.type("^");
  assert.ok((await playground.inputLines()).includes("define void ^@fill_tile(float %x) {"));
});

viewTest("Calls", "assumed edges are dashed", async (playground) => {
  await playground.chooseExample("An indirect call");
  assert.deepEqual(await labels(playground, ".edge.assumed"), [
    "@dispatch may call an unknown callee",
    "an unknown callee may call @on_click",
    "an unknown callee may call @on_key",
  ]);
  const dashes = (kind: string) =>
    playground.view.locator(`.edge.${kind} polyline`).first().evaluate((line) => getComputedStyle(line).strokeDasharray);
  assert.equal(await dashes("call"), "none");
  assert.notEqual(await dashes("assumed"), "none");
});

viewTest("Calls", "a big graph is cut with a message, and a selection narrows it", async (playground) => {
  await playground.paste(manyKernels(1000));
  assert.match(await playground.view.innerText(), /too big to draw whole. It shows 30 of 1000 functions/);
  await playground.editor.press("ControlOrMeta+End");
  await playground.editor.getByText("@v999").first().click();
  await playground.settled();
  assert.deepEqual(await labels(playground, ".node"), ["@k999", "@v999"]);
});

viewTest("Calls", "a wide graph starts on its kernel at full size, and can shrink to fit", async (playground) => {
  // Seven chains of seven calls are wide whichever way up they are drawn.
  const name = (index: number) => `@a_function_with_a_long_name_${index}`;
  const call = (index: number) => (index < 49 ? `call void ${name(index)}()\n` : "");
  const chains = Array.from({ length: 49 }, (_, index) => `define void ${name(index)}() {\n${call(index + 7)}ret void\n}\n`);
  await playground.paste(`${chains.join("")}define amdgpu_kernel void @k() {\n${[0, 1, 2, 3, 4, 5, 6].map(call).join("")}ret void\n}`);
  const graph = playground.view.getByRole("group", { name: "Call graph" });
  const [frame, kernel] = [await graph.boundingBox(), await graph.locator(".kernel").boundingBox()];
  assert.ok(frame && kernel && kernel.x > frame.x && kernel.x + kernel.width < frame.x + frame.width);
  const overflow = () => graph.evaluate((element) => element.scrollWidth - element.clientWidth);
  assert.ok((await overflow()) > 500);
  await playground.view.getByLabel("Shrink to fit").check();
  assert.equal(await overflow(), 0);
});
