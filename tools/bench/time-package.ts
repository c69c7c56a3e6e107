// Times the npm package, once it is warm. Prints the seconds of each job, and writes its output to FOLDER/JOB.out.
// Usage: time-package.ts INPUT FOLDER cpu|elapsed JOB...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Package from "../../web/engine/js/index.d.ts";

// V8 optimises hot code while it runs, so each job is repeated for a while, and the first for longer.
const LEAST_ROUNDS = 3;
const SECONDS = 0.3;
const FIRST_SECONDS = 1;

const [input = "", folder = "", clock, ...jobs] = process.argv.slice(2);
const wavepass = (await import(pathToFileURL("target/package/npm/node.js").href)) as typeof Package;
const ir = readFileSync(input, "utf8");

function now(): number {
  const { user, system } = process.cpuUsage();
  return clock === "cpu" ? (user + system) / 1e6 : performance.now() / 1e3;
}

function run(job: string): unknown {
  if (job === "report") return wavepass.report(ir, ["-O2"]);
  return wavepass.opt(ir, job === "read-print" ? [] : [`-passes=${job}`]);
}

for (const [index, job] of jobs.entries()) {
  let best = Infinity;
  let output: unknown;
  const end = now() + (index === 0 ? FIRST_SECONDS : SECONDS);
  for (let round = 0; round < LEAST_ROUNDS || now() < end; round++) {
    const start = now();
    output = run(job);
    best = Math.min(best, now() - start);
  }
  writeFileSync(join(folder, `${job}.out`), typeof output === "string" ? output : JSON.stringify(output));
  console.log(best);
}
