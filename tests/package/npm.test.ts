// Installs the tarball in an empty project, and uses it there. Run `./dev package` first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { filesOf, serveSite } from "../../scripts/static-server.ts";
import type * as Package from "../../web/engine/js/index.d.ts";
import { nestedModules, oneVariable } from "../browser/modules.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (path: string) => readFileSync(join(root, path), "utf8");
const project = mkdtempSync(join(tmpdir(), "wavepass-"));
after(() => {
  rmSync(project, { recursive: true });
});
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
const command = (input: string, ...args: string[]) =>
  execFileSync("cargo", ["run", "--quiet", "--locked", "--", ...args], { cwd: root, input, encoding: "utf8", stdio: "pipe" });

const tarballs = readdirSync(join(root, "target/package")).filter((name) => name.endsWith(".tgz"));
writeFileSync(join(project, "package.json"), "{}");
run("npm", "install", "--offline", "--no-audit", "--no-fund", join(root, "target/package", ...tarballs));
const { opt, report } = createRequire(join(project, "index.js"))("wavepass") as typeof Package;

const LOWER = ["-S", "-passes=amdgpu-lower-module-lds"];
const padding = read("static/examples/padding.ll");
const lowered = read("tests/browser/expected/padding.ll");

test("opt works straight after import and after require, and prints what opt-22 does", () => {
  const call = `process.stdout.write(opt(${JSON.stringify(padding)}, ${JSON.stringify(LOWER)}))`;
  assert.equal(run("node", "--input-type=module", "-e", `import { opt } from "wavepass"; ${call}`), lowered);
  assert.equal(run("node", "-e", `const { opt } = require("wavepass"); ${call}`), lowered);
});

test("it works in a browser", async (t) => {
  writeFileSync(join(project, "index.html"), "<!doctype html>");
  const site = await serveSite(0, "/", filesOf(project));
  t.after(() => site.server.close());
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  const output = await page.evaluate(
    async ({ url, ir, flags }) => ((await import(url)) as typeof Package).opt(ir, flags),
    { url: `${site.url}node_modules/wavepass/browser.js`, ir: padding, flags: LOWER },
  );
  assert.equal(output, lowered);
});

test("bytes, a byte-order mark and a RUN line's dashes change nothing", () => {
  assert.equal(opt(Buffer.from(`\uFEFF${padding}`), [...LOWER, "-o", "-", "-"]), lowered);
});

test("decimal numbers are read as the command reads them", () => {
  const mantissas = ["0.", "1.", "0.1", "-0.0", "+2.5", "1.7976931348623158", "2.4703282292062328", "9007199254740993.0"];
  const exponents = ["", "e0", "E+22", "e23", "e-308", "e308", "e-324", "e400", "e-400", "e99999999999", "e-99999999999"];
  const numbers = mantissas.flatMap((mantissa) => exponents.map((exponent) => mantissa + exponent));
  const ir = numbers.map((number, index) => `@g${index} = global double ${number}\n`).join("");
  assert.equal(opt(ir), command(ir, "opt"));
});

test("report gives the command's object, at either level", () => {
  const ir = read("static/examples/private-array.ll");
  const reports = ["-O0", "-O2"].map((level) => {
    const flags = ["-mcpu=gfx942", level];
    assert.deepEqual(report(ir, flags), JSON.parse(command(ir, "report", "--json", ...flags)));
    return report(ir, flags);
  });
  assert.deepEqual(reports.map(({ opt_level, allocas }) => [opt_level, allocas.length > 0]), [["O0", false], ["O2", true]]);
  assert.deepEqual(report(ir, ["--json", "-mcpu=gfx942"]), reports[1]);
});

test("a kernel that does not fit is a finding, and no exception", () => {
  const { kernels, findings } = report(oneVariable("v", 70_000));
  assert.equal(kernels[0]?.lds_size, 70_000);
  assert.deepEqual([findings[0]?.kind, findings[0]?.diagnostic.severity], ["exceeds_limit", "error"]);
});

test("a refusal throws the command's message, and the next call works", () => {
  for (const call of [opt, report]) {
    assert.throws(() => call("", ["-no-such-flag"]), /error: unknown flag '-no-such-flag'/);
    assert.throws(() => call("\noops"), /<stdin>:2:1/);
    assert.throws(() => call("", ["input.ll"]), /'input.ll' is a file name/);
    assert.throws(() => call(undefined as never), /ir must be a string/);
    assert.throws(() => call("", "-S" as never), /flags must be an array/);
    assert.equal(opt(padding, LOWER), lowered);
  }
  assert.throws(() => opt("", ["-o", "out.ll"]), /'out.ll' is a file name/);
  assert.throws(() => report('target triple = "x86_64-linux-gnu"'), /there is no report/);
});

test("the wasm stack survives nesting up to the limit, and deeper nesting is refused", () => {
  for (const ir of nestedModules(254)) assert.match(opt(ir), /^[@!]/m);
  for (const ir of nestedModules(100_000)) assert.throws(() => opt(ir), /limit of 256 levels/);
});

test("the types describe the report of every example, field for field", () => {
  const examples = readdirSync(join(root, "static/examples")).map((name) => report(read(`static/examples/${name}`)));
  const source = `
    import { opt, report, type Report } from "wavepass";
    export const reports: Report[] = [report(opt("", ["-S"])), ...${JSON.stringify(examples)} satisfies Report[]];
    // @ts-expect-error
    opt(1);`;
  writeFileSync(join(project, "check.mts"), source);
  assert.equal(run(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "check.mts"), "");
});

test("it carries its licence and a README", () => {
  assert.equal(readFileSync(join(project, "node_modules/wavepass/LICENSE"), "utf8"), read("LICENSE"));
  assert.match(readFileSync(join(project, "node_modules/wavepass/README.md"), "utf8"), /import \{ opt, report \}/);
});
