import assert from "node:assert/strict";
import type * as Engine from "wavepass-engine";
import { pageTest, type Playground, projectFile } from "./harness.ts";
import { oneVariable } from "./modules.ts";

function opt({ page }: Playground, ir: string, flags: string[]): Promise<string> {
  return page.evaluate(
    async (call) => {
      const engine = (await import(new URL("engine.js", location.href).href)) as typeof Engine;
      await engine.default();
      return engine.opt(call.ir, call.flags);
    },
    { ir, flags },
  );
}

/** Makes the running worker evaluate `fault` in place of each request. */
async function breakWorker({ page }: Playground, fault: string): Promise<void> {
  const [worker] = page.workers();
  assert.ok(worker);
  await worker.evaluate(`self.onmessage = () => { ${fault} }; undefined`);
}

pageTest("opt(ir, flags) returns opt-22's text, and throws what it refuses", async (playground) => {
  const flags = ["-S", "-passes=amdgpu-lower-module-lds"];
  const output = await opt(playground, projectFile("static/examples/padding.ll"), flags);
  assert.equal(output, projectFile("tests/browser/expected/padding.ll"));
  await assert.rejects(opt(playground, "", ["-no-such-flag"]), /no-such-flag/);
  await assert.rejects(opt(playground, "\noops", ["-S"]), /<stdin>:2:1/);
});

pageTest("a dead worker is restarted, with a message", async (playground) => {
  await breakWorker(playground, 'throw new Error("out of memory")');
  await playground.paste(oneVariable("v", 40));
  assert.match(await playground.diagnostics.innerText(), /was restarted[^]*out of memory/);
  assert.match(await playground.view.innerText(), /40 bytes/);
});

pageTest("an engine that keeps dying is reported, and the next edit tries again", async (playground) => {
  const context = playground.page.context();
  await context.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "throw 1" }));
  await breakWorker(playground, "throw 1");
  await playground.paste(oneVariable("v", 40));
  assert.match(await playground.diagnostics.innerText(), /stopped twice/);

  await context.unrouteAll();
  await playground.type(" ");
  assert.match(await playground.view.innerText(), /40 bytes/);
});

pageTest("a run that never answers does not hold up typing or the next answer", async (playground) => {
  await breakWorker(playground, "");
  await playground.editor.press("ControlOrMeta+End");
  await playground.page.keyboard.type(";");
  await playground.paste(oneVariable("v", 40));
  assert.match(await playground.view.innerText(), /40 bytes/);
});

pageTest("the wasm stack survives nesting up to the limit, and deeper nesting is refused", async (playground) => {
  const nest = (depth: number, open: string, core: string, close: string) => open.repeat(depth) + core + close.repeat(depth);
  const modules = (depth: number) => [
    `@g = external global ${nest(depth, "[1 x ", "i8", "]")}`,
    `@g = global ptr ${nest(depth, "getelementptr (i8, ptr ", "@g", ", i32 1)")}`,
    `!a = !{!0} !0 = ${nest(depth, "!DIDerivedType(tag: DW_TAG_const_type, baseType: ", "null", ")")}`,
  ];
  for (const ir of modules(254)) assert.match(await opt(playground, ir, ["-S"]), /^[@!]/m);
  for (const ir of modules(100_000)) await assert.rejects(opt(playground, ir, ["-S"]), /limit of 256 levels/);
});
